test(
  'linters',
  find_program('python3'),
  args: ['-B', '-m', 'pytest', '-q', '-p', 'no:cacheprovider', files('test_lint.py')],
  timeout: 120,
)

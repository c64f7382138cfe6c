# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later

id: org.gimp.GIMP.Plugin.Dapple
branch: '3'
runtime: org.gimp.GIMP
runtime-version: stable
# What `flatpak info --show-sdk org.gimp.GIMP` prints.
sdk: org.gnome.Sdk//50
build-extension: true
# GIMP looks for the translations in the plug-in's own folder.
separate-locales: false

build-options:
  prefix: /app/extensions/Dapple
  prepend-pkg-config-path: /app/lib/pkgconfig

modules:
  - name: dapple
    buildsystem: meson
    config-opts:
      - --buildtype=release
      # GIMP takes only this folder from an extension, so the GEGL module travels in it.
      - -Dplug-in-dir=plug-ins
    sources:
      - type: dir
        path: ../..
        skip: [.git, build, _build]

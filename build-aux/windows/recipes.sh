# shellcheck shell=bash disable=SC2154
# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later
#
# One function for each line of sources.txt, run in its unpacked source. Nothing
# built here is shipped: it is only linked against and tested in, so it is not
# optimized, and whatever Dapple does not need is left out.

glib=(-I"$prefix"/{include/glib-2.0,lib/glib-2.0/include})
lean=(-I"$windows/lean" -DWIN32_LEAN_AND_MEAN=)

with_meson() {
  cross_setup "$prefix" "$windows/lean/launch" _build . --prefix "$prefix" \
    -Dbuildtype=plain -Dwarning_level=0 -Ddefault_library=shared -Dauto_features=disabled "$@"
  ninja -C _build -j "$jobs" -k 20
  meson install -C _build --no-rebuild --quiet
}

with_cmake() {
  cmake -B _build -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=x86_64 \
    -DCMAKE_C_COMPILER="$tools-gcc" -DCMAKE_CXX_COMPILER="$tools-g++" -DCMAKE_RC_COMPILER="$tools-windres" \
    -DCMAKE_{C,CXX}_COMPILER_LAUNCHER="$windows/lean/launch" -DCMAKE_BUILD_TYPE=None -DBUILD_SHARED_LIBS=ON \
    -DCMAKE_FIND_ROOT_PATH="$prefix" -DCMAKE_FIND_ROOT_PATH_MODE_{LIBRARY,INCLUDE,PACKAGE}=ONLY \
    -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR="$prefix/lib" "$@"
  ninja -C _build -j "$jobs" install
}

with_configure() {
  [[ -e config.status ]] || PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig ./configure \
    --host="$tools" --build="$(gcc -dumpmachine)" --prefix="$prefix" --disable-{static,dependency-tracking} \
    CFLAGS=-O0 CPPFLAGS="-I$prefix/include" LDFLAGS="-L$prefix/lib" "$@"
  make -j "$jobs"
  make install
}

# in_one_go PACKAGE VERSION LIBRARY DLL COMPILER ARGUMENT...: where configuring would cost more than compiling.
in_one_go() {
  "$tools-$5" -w -shared -I"$prefix/include" -L"$prefix/lib" "${@:6}" \
    -o "$prefix/bin/$4" -Wl,--out-implib,"$prefix/lib/lib$3.dll.a"
  mkdir -p "$prefix/include/$1"
  printf '%s\n' "Name: $1" "Description: $1" "Version: $2" "Libs: -L$prefix/lib -l$3" \
    "Cflags: -I$prefix/include -I$prefix/include/$1" >"$prefix/lib/pkgconfig/$1.pc"
}

# without FOLDER...: takes folders out of the meson project.
without() {
  local IFS='|'
  sed -i -E "\#^ *subdir\('($*)'\)#d" meson.build
}

# GLib, which the package needs.

build_zlib() {
  in_one_go zlib 1.3.1 z zlib1.dll gcc -O1 -DZLIB_DLL ./*.c
  cp zlib.h zconf.h "$prefix/include"
}

build_libffi() {
  [[ -e configure ]] || autoreconf -fi
  with_configure --disable-{builddir,docs,multi-os-directory,symvers}
}

build_pcre2() {
  with_cmake -DBUILD_STATIC_LIBS=OFF -DPCRE2_BUILD_{TESTS,PCRE2GREP}=OFF \
    -DPCRE2_SUPPORT_LIB{Z,BZ2,READLINE}=OFF -DNON_STANDARD_LIB_SUFFIX=ON
}

build_intl() {
  cd gettext-runtime/intl || exit
  touch ../config.h
  with_configure --enable-threads=windows
}

build_glib() {
  without girepository fuzzing docs/reference
  with_meson -Dtests=false -Dnls=disabled -Dglib_debug=disabled
}

# The rest of GIMP, which only the check needs.

build_libpng() {
  cp scripts/pnglibconf.h.prebuilt pnglibconf.h
  in_one_go libpng 1.6.48 png16 libpng16-16.dll gcc png{,error,get,mem,pread,read,rio,rtran,rutil,set,trans}.c pngw*.c -lz
  cp png.h pngconf.h pnglibconf.h "$prefix/include"
  cp "$prefix"/lib/pkgconfig/libpng{,16}.pc
}

build_jpeg() {
  with_cmake -DWITH_{SIMD,TURBOJPEG}=OFF -DENABLE_STATIC=OFF -DWITH_JPEG8=ON
}

build_tiff() {
  with_cmake -Dtiff-{tools,tests,contrib,docs}=OFF -D{cxx,jpeg,old-jpeg}=OFF -DCMAKE_SHARED_LIBRARY_SUFFIX_C=-6.dll
}

# Zip files and no more.
build_libarchive() {
  with_cmake -DENABLE_{TAR,CPIO,CAT,UNZIP,TEST,WERROR,ACL,XATTR,ICONV,OPENSSL}=OFF \
    -DENABLE_{LIBB2,LZ4,LZMA,ZSTD,BZip2,LIBXML2,EXPAT,PCREPOSIX,PCRE2POSIX}=OFF \
    -DCMAKE_SHARED_LIBRARY_SUFFIX_C=-13.dll
}

build_pixbuf() {
  with_meson -D{png,jpeg,gif,others}=enabled -Dbuiltin_loaders=all -Drelocatable=true \
    -D{man,tests,installed_tests,gio_sniffing}=false
}

build_json_glib() { with_meson -D{tests,conformance}=false; }

build_lcms() {
  in_one_go lcms2 2.16 lcms2 liblcms2-2.dll gcc "${lean[@]}" -Iinclude src/*.c
  cp include/*.h "$prefix/include"
}

build_babl() {
  without tests tools bin
  # One copy of each extension, which then must not stand down on a newer processor.
  sed -i "s/^if host_cpu_family == 'x86_64'/if false/" extensions/meson.build
  printf '%s\n' '#undef BABL_VERIFY_CPU' '#define BABL_VERIFY_CPU()' >>extensions/babl-verify-cpu.inc
  with_meson -D{with-docs,enable-gir,enable-vapi}=false
}

build_pixman() { with_meson; }

build_expat() { with_cmake -S expat -DEXPAT_BUILD_{TOOLS,EXAMPLES,TESTS,DOCS}=OFF; }

build_freetype() { with_meson; }

build_fontconfig() { with_meson; }

build_cairo() {
  with_meson -D{png,glib,freetype,fontconfig,dwrite,zlib}=enabled
}

build_fribidi() { with_meson -D{docs,bin,tests}=false; }

build_harfbuzz() {
  in_one_go harfbuzz 10.2.0 harfbuzz libharfbuzz-0.dll g++ -std=c++11 -fno-{exceptions,rtti} -Wa,-mbig-obj \
    -DHB_DLL_EXPORT '-DHB_EXTERN=__declspec(dllexport) extern' \
    -DHAVE_{FREETYPE,GLIB,GDI,DIRECTWRITE,FT_GET_VAR_BLEND_COORDINATES,FT_DONE_MM_VAR} \
    -I"$prefix/include/freetype2" "${glib[@]}" src/harfbuzz.cc -l{freetype,glib-2.0,gdi32,dwrite}
  install -Dt "$prefix/include/harfbuzz" src/hb*.h
}

build_pango() {
  without utils tools
  with_meson -D{cairo,fontconfig,freetype}=enabled -Dbuild-{testsuite,examples}=false
}

build_gegl() {
  without seamless-clone bin tools examples tests perf po docs libs/ctx
  sed -i 's/\[gegl_lib, gegl_ctx_lib\]/[gegl_lib]/' meson.build
  (cd operations && without seamless-clone 'common-gpl3\+' common-cxx external json)
  # No second and third copy of every operation for newer processors.
  sed -i "s/^if host_cpu_family == 'x86_64'/if false/" operations/*/meson.build
  sed -i "1i gen_loader = find_program('../tools/gen-loader.py')" operations/meson.build
  PRECOMPILE=1 with_meson -D{docs,introspection}=false
}

build_atk() {
  sed -i 's/^libxml_dep = .*/libxml_dep = []/' meson.build
  with_meson -Datk_only=true
}

build_epoxy() { with_meson -D{tests,x11}=false -D{egl,glx}=no; }

build_gtk() {
  without po po-properties 'docs.*' modules libgail-util
  sed -i -E "s/\b(disabled_)?print_backends\b([^']|\$)/[]\2/g" meson.build
  sed -i 's/ GTK_PRINT_BACKENDS,/ "file",/' gtk/gtksettings.c
  PRECOMPILE=1 with_meson -D{introspection,demos,examples,tests}=false -Dbuiltin_immodules=yes
}

build_json_c() { with_cmake -DBUILD_{TESTING,APPS,STATIC_LIBS}=OFF -DDISABLE_WERROR=ON; }

build_mypaint() { with_configure --disable-{i18n,introspection,gegl} --with-glib; }

# A gexiv2 that finds no metadata and agrees to everything else.
stub_gexiv2() {
  nm -D --defined-only "$(gcc -print-file-name=libgexiv2.so)" |
    awk '$3 ~ /^gexiv2_/ && $3 !~ /gexiv2_(get_version|metadata_get_type)$/ {
      printf "long long %s (void) { return %d; }\n", $3, $3 !~ /_(get|has|is|generate)_/ }' >nothing.c
  printf '%s\n' '#include <gexiv2/gexiv2.h>' 'G_DEFINE_TYPE (GExiv2Metadata, gexiv2_metadata, G_TYPE_OBJECT)' \
    'static void gexiv2_metadata_'{'init (GExiv2Metadata','class_init (GExiv2MetadataClass'}' *unused) {}' \
    'int gexiv2_get_version (void) { return 1403; }' >type.c
  cp -r /usr/include/gexiv2 "$prefix/include"
  in_one_go gexiv2 0.14.3 gexiv2 libgexiv2-2.dll gcc "${glib[@]}" nothing.c type.c -l{gobject,glib}-2.0
  echo 'Requires: gio-2.0' >>"$prefix/lib/pkgconfig/gexiv2.pc"
}

# stub FILE HEADER PREFIX [LINE...]: the library's functions give 0 and its constants 1.
stub() {
  { printf '%s\n' "${@:4}"
    grep -oP "\\b$3_[a-z_]+(?= \\()" "$1" | sort -u | sed 's/.*/#define &(...) 0/'
    grep -oP "\\b${3^^}_[A-Z_]+" "$1" | sort -u | sed 's/.*/#define & 1/'
  } >"${1%/*}/stub-$3.h"
  sed -i "s/#include <$2>/#include \"stub-$3.h\"/" "$1"
}

# libgimp, its widgets and the plug-in protocol stay as they are.
trim_gimp() {
  local unused='exiv2|gobject-introspection-1.0|mypaint-brushes-1.0|librsvg-2.0|appstream-glib|libarchive|libtiff-4|bzip2|liblzma|poppler-glib|poppler-data'
  perl -0pi -e "s/dependency\('($unused)'[^)]*\)/dependency('', required: false)/g" meson.build
  sed -i "/error('PyGObject is required/d; /^gimp_run_env=/,/^gimp_exe =/d; /add_install_script(install_win/d" meson.build
  without tools po 'po-(plug-ins|python|script-fu|tags|tips)' desktop extensions modules app-tools gimp-data/images/ \
    libgimp/tests docs devel-docs
  (cd app && without tests)
  # No main window, which is half of the work. A plug-in shows its dialogs without it.
  sed -i '/^gimpmain_exe =/,$d' app/meson.build
  perl -0pi -e 's/(static_library\(.*?)\n\)/$1\n  build_by_default: false,\n)/gs' app/meson.build app/*/meson.build
  (cd data && without tags tips)
  sed -i 's/abort_message = sanity_check_gegl_ops ();/;/' app/sanity.c
  sed -i 's,#include <exiv2/exv_conf.h>,#define EXV_PACKAGE_VERSION "none",' app/gimp-version.c
  stub app/core/gimpextension.c appstream-glib.h as '#include <gdk-pixbuf/gdk-pixbuf.h>' \
    'typedef GObject AsApp, AsScreenshot, AsImage, AsRelease, AsRequire;'
  stub app/core/gimppalette-load.c 'archive.*h' archive '#include <stdint.h>'
  echo 'void *file_gex_load_invoker (void) { return 0; }' >app/file-data/file-data-gex.c

  # Only the icons that are compiled in.
  printf "subdir('%s')\n" brushes cursors icons patterns >gimp-data/meson.build
  printf '%s\n' "theme = 'Default'" "subdir('Default')" >gimp-data/icons/meson.build
  sed -i -n "1i size = '64'\\nsubdir('64')
    /^icons_core = /,\$p" gimp-data/icons/Default/meson.build
  sed -i "s/colorsvg2png, '@INPUT@', '@OUTPUT@',/'rsvg-convert', '@INPUT@', '-o', '@OUTPUT@', '-w',/" gimp-data/icons/Default/64/meson.build

  printf "subdir('%s')\n" common script-fu >plug-ins/meson.build
  sed -i "/^foreach plugin : common_plugins_list/a if plugin['name'] not in ['file-png', 'file-gif-export', 'web-browser']\\ncontinue\\nendif" \
    plug-ins/common/meson.build
  # Script-Fu would read its enums from a typelib, which a cross build lacks.
  (cd plug-ins/script-fu && without server interpreter && sed -i 's/if not meson.is_cross_build()/if true/' meson.build)
  perl -0pi -e 's/#include <girepository.h>/typedef void GIRepository;/; s/  GITypelib .*\n//;
    s|  /\* Fetch the typelib.*?(?=  /\* register in)|  repo = NULL;\n|s; s/^  ts_init_enums .*//mg;
    s|^ts_init_enum \(.*?(?=^/\* Define a symbol into interpreter state,\n \* bound to a foreign)|no_enums (void) {}\n|ms' \
    plug-ins/script-fu/libscriptfu/scheme-wrapper.c
}

build_gimp() {
  local icons=$prefix/share/gimp/3.0/icons icon
  [[ -e _build ]] || { stub_gexiv2; trim_gimp; }
  PRECOMPILE=1 with_meson -D{print,libunwind,libbacktrace}=false -Dcheck-update=no
  rm -rf "$prefix"/lib/gimp/3.0/plug-ins/*/*.scm "$prefix"/lib/gimp/3.0/interpreters/*
  cp "$("$tools-g++" -print-file-name=libstdc++-6.dll)" "$("$tools-gcc" -print-file-name=libgcc_s_seh-1.dll)" \
    "$("$tools-gcc" -print-file-name=libwinpthread-1.dll)" "$prefix/bin"
  glib-compile-schemas "$prefix/share/glib-2.0/schemas"

  # There is no librsvg, so the icons become PNGs.
  install -Dt "$icons/hicolor" /usr/share/icons/hicolor/index.theme
  mkdir -p "$icons/Default/scalable/apps"
  sed '/^\[scalable\/apps\]/,/^$/s/^Size=.*/Size=32/' gimp-data/icons/Default/index.theme >"$icons/Default/index.theme"
  for icon in gimp-data/icons/Default/scalable/*.svg; do
    [[ $icon == *-symbolic.svg ]] || rsvg-convert -w 32 -h 32 "$icon" -o "$icons/Default/scalable/apps/$(basename "$icon" .svg).png"
  done
}

<?xml version="1.0" encoding="UTF-8"?>
<component type="addon">
  <id>org.gimp.GIMP.Plugin.Dapple</id>
  <extends>org.gimp.GIMP</extends>
  <name>Dapple</name>
  <summary>Dither pictures to a chosen palette</summary>
  <description>
    <p>
      Dapple dithers layers, sprite sheets and folders of sprites so that every pixel is exactly a
      palette colour. It works at a preview dialog, as a live layer effect and from scripts.
    </p>
  </description>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <releases>
    <release version="0.3.0" date="2026-12-31"/>
    <release version="0.2.0" date="2026-12-26"/>
  </releases>
</component>

; Copyright 2026 The Dapple project
; SPDX-License-Identifier: GPL-3.0-or-later
;
; Runs every procedure. `check` runs it on Linux and on Windows, in a folder that
; holds the pictures in "in", and compares what it leaves in "out".

; The GIMP for Windows is built without the names of its enums.
(define non-interactive 1)

(define (open name) (car (gimp-file-load non-interactive (string-append "in/" name))))
(define (layers image) (car (gimp-image-get-layers image)))
(define (out name extension) (string-append "out/" name extension))

(define (save name image)
  (gimp-file-save non-interactive image (out name ".png"))
  (gimp-image-delete image))

(define (save-text name text)
  (call-with-output-file (out name ".txt") (lambda (port) (write text port))))

; (on PICTURE PROCEDURE #:setting value ...) gives the image and what the procedure returned.
(define-macro (on picture procedure . settings)
  `(let ((image (open ,picture)))
     (cons image (,procedure #:image image #:drawables (layers image) ,@settings))))

(define-macro (batch name . settings)
  `(plug-in-dapple-batch #:input "in/*.png" #:output-folder (out ,name "") ,@settings))

(for-each (lambda (output)
            (save output (car (on "photo.png" plug-in-dapple #:palette "pico-8" #:output output))))
          '("pixels" "new-layer" "effect" "indexed"))
(for-each (lambda (output)
            (save (string-append "sprite-" output)
                  (car (on "sample.png" plug-in-dapple #:palette "db32" #:mapping "sprite"
                           #:outline "inside" #:outline-color "shade" #:output output))))
          '("pixels" "effect"))
(save "stored-effect" (open "color.xcf"))

(batch "bayer" #:palette "gameboy")
(batch "noise" #:palette "db32" #:pattern "blue-noise" #:contrast 0.25)
(batch "diffusion" #:palette "pico-8" #:pattern "floyd-steinberg")
(batch "größe-猫" #:palette "in/adobe.ase" #:format "png")
(batch "sprite" #:palette "pico-8" #:mapping "sprite" #:outline "outside")
(batch "adjusted" #:palette "db32" #:pattern "stucki" #:gamma 1.3 #:hue 20 #:sharpen 0.5)
(batch "tile" #:palette "db16" #:pattern "weave" #:skip-colors "140c1c" #:background "6dc2ca")
(batch "reduced" #:palette "db32" #:width 40 #:height 24 #:fit "crop" #:reducer "average")

; Looks: a built-in one, one that is saved in the profile, and a file.
(batch "built-in-look" #:look "Newsprint")
(batch "saved-look" #:look "Grüner Wald")
(save "look-file" (car (on "photo.png" plug-in-dapple #:look "in/Grüner Wald.dapple")))

(batch "gif" #:palette "pico-8" #:format "gif")

(define (convert machine width height max-tiles)
  (plug-in-dapple-batch #:input "in/photo.png" #:output-folder (out machine "") #:palette "gameboy"
                        #:machine machine #:width width #:height height #:fit "crop"
                        #:max-tiles max-tiles))

(for-each (lambda (machine) (convert machine 96 80 100))
          '("gameboy" "gameboy-color" "nes" "snes" "mega-drive" "custom"))
(convert "gb-studio" 160 144 -1)
(convert "gb-studio-color" 160 144 -1)
(convert "zx-spectrum" 256 192 -1)

(save "new-image" (cadr (on "photo.png" plug-in-dapple-new-image #:palette "db32" #:width 48)))
(save "new-sprite" (cadr (on "sample.png" plug-in-dapple-new-image #:look "Small sprite"
                             #:palette "pico-8" #:height 32)))
(save "new-screen" (cadr (on "photo.png" plug-in-dapple-new-image #:machine "gameboy-color")))

(save-text "ramps" (cdr (on "sample.png" plug-in-dapple-ramps #:palette "pico-8")))
(save "compare" (cadr (on "sample.png" plug-in-dapple-compare #:palettes "pico-8" #:size 64)))
(file-gif-export #:image (cadr (on "sample.png" plug-in-dapple-fade #:palette "gameboy" #:frames 4))
                 #:file (out "fade" ".gif") #:as-animation TRUE)
(plug-in-dapple-shader #:palette "pico-8" #:engine "godot" #:output-folder (out "shader" ""))
(save "dither-layer" (car (on "photo.png" plug-in-dapple-new-dither-layer #:palette "gameboy")))
(let* ((image (open "sample.png"))
       (sprite (layers image))
       (guide (car (gimp-layer-copy (vector-ref sprite 0)))))
  (gimp-image-insert-layer image guide -1 0)
  (gimp-drawable-edit-clear guide)
  (plug-in-dapple #:image image #:drawables sprite #:palette "db32" #:mapping "sprite"
                  #:guide guide #:output "effect")
  (gimp-image-select-rectangle image 2 0 0 32 32)
  (gimp-drawable-edit-fill guide 0)
  (gimp-selection-none image)
  (plug-in-dapple-update-guide #:image image #:drawables (vector guide))
  (gimp-item-set-visible guide FALSE)
  (save "guide" image))
(save "scene" (car (on "photo.png" plug-in-dapple-scene #:projection "sphere" #:camera-rotation-x 83)))

(for-each (lambda (file)
            (save-text file (plug-in-dapple-palette-colors #:palette (string-append "in/" file))))
          '("adobe.ase" "both-versions.aco" "krita.kpl" "lospec.json" "powershell.hex"
            "procreate.swatches" "strip.bmp" "variables.css"))
(save-text "extract" (cdr (on "photo.png" plug-in-dapple-palette-extract #:count 8)))
(save-text "choose" (cdr (on "photo.png" plug-in-dapple-palette-extract #:count 8 #:method "dither"
                             #:keep "000000")))
(plug-in-dapple-palette-import #:palette "in/adobe.ase" #:name "Imported")
(save-text "import" (plug-in-dapple-palette-colors #:palette "Imported"))

(save-text "finished" #t)

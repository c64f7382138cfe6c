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
(save "stored-effect" (open "color.xcf"))

(batch "bayer" #:palette "gameboy")
(batch "noise" #:palette "db32" #:pattern "blue-noise" #:contrast 0.25)
(batch "diffusion" #:palette "pico-8" #:pattern "floyd-steinberg")
(batch "größe-猫" #:palette "in/adobe.ase" #:format "png")
(batch "sprite" #:palette "pico-8" #:mapping "sprite" #:outline "outside")
(batch "adjusted" #:palette "db32" #:pattern "stucki" #:gamma 1.3 #:hue 20 #:sharpen 0.5)

(save-text "ramps" (cdr (on "sample.png" plug-in-dapple-ramps #:palette "pico-8")))
(save "compare" (cadr (on "sample.png" plug-in-dapple-compare #:palettes "pico-8" #:size 64)))
(file-gif-export #:image (cadr (on "sample.png" plug-in-dapple-fade #:palette "gameboy" #:frames 4))
                 #:file (out "fade" ".gif") #:as-animation TRUE)
(save "scene" (car (on "photo.png" plug-in-dapple-scene #:projection "sphere" #:camera-rotation-x 83)))

(save-text "colors" (plug-in-dapple-palette-colors #:palette "in/adobe.ase"))
(save-text "extract" (cdr (on "photo.png" plug-in-dapple-palette-extract #:count 8)))
(plug-in-dapple-palette-import #:palette "in/adobe.ase" #:name "Imported")
(save-text "import" (plug-in-dapple-palette-colors #:palette "Imported"))

(save-text "finished" #t)

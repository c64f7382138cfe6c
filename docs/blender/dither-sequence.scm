; Copyright 2026 The Dapple project
; SPDX-License-Identifier: GPL-3.0-or-later

; Dithers the frames that render_passes.py wrote to a folder, and saves each
; there as dithered-0001.png and so on. SETTINGS is a list of arguments for
; plug-in-dapple-scene. A pass or a camera whose file is not there is left out.
;
;   (dither-sequence "/home/me/frames" 1 16
;     '(#:palette "gameboy" #:projection "triplanar"))

(define (dither-sequence folder first last settings)
  (define (path name frame extension)
    (let* ((digits (number->string frame))
           (zeros (make-string (max 0 (- 4 (string-length digits))) #\0)))
      (string-append folder "/" name "-" zeros digits extension)))

  (define (open file)
    (car (gimp-file-load RUN-NONINTERACTIVE file)))

  (define (top-layer image)
    (vector-ref (car (gimp-image-get-layers image)) 0))

  (define (read-all port)
    (let ((word (read port)))
      (if (eof-object? word) '() (cons word (read-all port)))))

  (define (camera frame)
    (let ((file (path "camera" frame ".txt")))
      (if (file-exists? file) (call-with-input-file file read-all) '())))

  (define (dither frame)
    (let* ((image (open (path "color" frame ".png")))
           (opened (list image)))
      (define (pass keyword name)
        (let ((file (path name frame ".exr")))
          (cond ((file-exists? file)
                 (set! opened (cons (open file) opened))
                 (list keyword (top-layer (car opened))))
                (else '()))))

      (eval `(plug-in-dapple-scene #:image ,image #:drawables (vector ,(top-layer image))
                                   ,@(pass '#:position "position")
                                   ,@(pass '#:normal "normal")
                                   ,@(pass '#:depth "depth")
                                   ,@(pass '#:material-map "material")
                                   ,@(camera frame)
                                   ,@settings))
      (gimp-file-save RUN-NONINTERACTIVE image (path "dithered" frame ".png") -1)
      (for-each gimp-image-delete opened)))

  (do ((frame first (+ frame 1)))
      ((> frame last))
    (dither frame)))

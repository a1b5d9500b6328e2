#lang racket/base
;; Profiles one run, and writes that one profile both as text and as JSON.
(require json profile profile/render-json (prefix-in text: profile/render-text))

(define (fib n) (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2)))))
(define (grow depth) (if (zero? depth) (fib 14) (list (grow (- depth 1)) (grow (- depth 1)))))
(define (|sum of leaves| tree) (if (pair? tree) (apply + (map |sum of leaves| tree)) (+ tree (fib 13))))
(define (a-name-so-long-that-its-source-is-cut-from-the-row rounds)
  (for/sum ([round rounds]) (|sum of leaves| (grow 11))))

(define (render result order)
  (with-output-to-file "trees.txt" #:exists 'replace (lambda () (text:render result order #:hide-self #f #:hide-subs #f)))
  (with-output-to-file "trees.json" #:exists 'replace (lambda () (write-json (profile->json result)))))

(void (profile-thunk (lambda () (add1 (a-name-so-long-that-its-source-is-cut-from-the-row 60))) #:delay 0.002 #:render render))

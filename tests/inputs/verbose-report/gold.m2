S The dog chase a ball in in the park .
A 2 3|||Verb|||chases||chased|||REQUIRED|||-NONE-|||0
A 6 7|||Preposition|||-NONE-|||REQUIRED|||-NONE-|||0
A 1 2|||Noun|||dogs|||REQUIRED|||-NONE-|||1

S She is teacher and like it very much .
A 2 2|||Article|||a|||REQUIRED|||-NONE-|||0
A 2 2|||Article|||a|||REQUIRED|||-NONE-|||1
A 4 8|||Phrase|||likes it a lot|||REQUIRED|||-NONE-|||1

S We ca n't stay long .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S He bought two book yesterday .
A 3 4|||Noun|||books|||REQUIRED|||-NONE-|||0

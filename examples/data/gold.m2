S The cat sat at mat .
A 3 4|||Preposition|||on|||REQUIRED|||-NONE-|||0
A 4 4|||Article|||the||a|||REQUIRED|||-NONE-|||0

S She go to school by the bus every day .
A 1 2|||Agreement|||goes|||REQUIRED|||-NONE-|||0
A 5 6|||Article|||-NONE-|||REQUIRED|||-NONE-|||0

S We discussed about the plan yesterday .
A 2 3|||Preposition|||-NONE-|||REQUIRED|||-NONE-|||0

S He gave me many good advices .
A 3 4|||Word choice|||much||a lot of|||REQUIRED|||-NONE-|||0
A 5 6|||Noun number|||advice|||REQUIRED|||-NONE-|||0
A 5 6|||Word choice|||tips||suggestions|||REQUIRED|||-NONE-|||1

S The library opens at nine .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S I have been living here since three years .
A 5 6|||Preposition|||for|||REQUIRED|||-NONE-|||0

S Last week they buy a new fridge .
A 3 4|||Verb tense|||bought|||REQUIRED|||-NONE-|||0
A 2 2|||Punctuation|||,|||REQUIRED|||-NONE-|||1
A 3 4|||Verb tense|||bought|||REQUIRED|||-NONE-|||1

S My brother is engineer in a small company .
A 3 3|||Article|||an|||REQUIRED|||-NONE-|||0
A 3 3|||Article|||an|||REQUIRED|||-NONE-|||1
A 4 5|||Preposition|||at|||REQUIRED|||-NONE-|||1

S There is alot of reason to learn chess .
A 1 2|||Agreement|||are|||REQUIRED|||-NONE-|||0
A 2 3|||Spelling|||a lot|||REQUIRED|||-NONE-|||0
A 4 5|||Noun number|||reasons|||REQUIRED|||-NONE-|||0

S If it rains tomorrow we stayed at home .
A 4 4|||Punctuation|||,|||REQUIRED|||-NONE-|||0
A 5 6|||Verb tense|||will stay|||REQUIRED|||-NONE-|||0

S I did n't recieve you letter .
A 3 4|||Spelling|||receive|||REQUIRED|||-NONE-|||0
A 4 5|||Word choice|||your|||REQUIRED|||-NONE-|||0

S The childrens is playing in garden .
A 1 2|||Noun number|||children|||REQUIRED|||-NONE-|||0
A 2 3|||Agreement|||are|||REQUIRED|||-NONE-|||0
A 5 5|||Article|||the|||REQUIRED|||-NONE-|||0

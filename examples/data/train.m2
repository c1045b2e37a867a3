S The dog slept at sofa .
A 3 4|||Preposition|||on|||REQUIRED|||-NONE-|||0
A 4 4|||Article|||the|||REQUIRED|||-NONE-|||0

S He walk to work every morning .
A 1 2|||Agreement|||walks|||REQUIRED|||-NONE-|||0

S They talked about about the film .
A 3 4|||Preposition|||-NONE-|||REQUIRED|||-NONE-|||0

S She asked for some informations .
A 4 5|||Noun number|||information|||REQUIRED|||-NONE-|||0

S The shop closes at six .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S We have known them since ten years .
A 4 5|||Preposition|||for|||REQUIRED|||-NONE-|||0

S Yesterday I eat a large pizza .
A 2 3|||Verb tense|||ate|||REQUIRED|||-NONE-|||0

S My sister is nurse .
A 3 3|||Article|||a|||REQUIRED|||-NONE-|||0

S There is two window in my room .
A 1 2|||Agreement|||are|||REQUIRED|||-NONE-|||0
A 3 4|||Noun number|||windows|||REQUIRED|||-NONE-|||0

S When the bell rang everyone leave .
A 4 4|||Punctuation|||,|||REQUIRED|||-NONE-|||0
A 5 6|||Verb tense|||left|||REQUIRED|||-NONE-|||0

S I beleive that he is right .
A 1 2|||Spelling|||believe|||REQUIRED|||-NONE-|||0

S The mens are waiting at station .
A 1 2|||Noun number|||men|||REQUIRED|||-NONE-|||0
A 5 5|||Article|||the|||REQUIRED|||-NONE-|||0

S It take an hour to get there .
A 1 2|||Agreement|||takes|||REQUIRED|||-NONE-|||0

S She is good in mathematics .
A 3 4|||Preposition|||at|||REQUIRED|||-NONE-|||0

S Our train was late again .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Last year we visit the Spain .
A 3 4|||Verb tense|||visited|||REQUIRED|||-NONE-|||0
A 4 5|||Article|||-NONE-|||REQUIRED|||-NONE-|||0

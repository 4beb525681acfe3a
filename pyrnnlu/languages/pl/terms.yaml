settings: {decimal_mark: ",", group_mark: "."}

roles:
  negation: [nie, nigdy, oprócz, poza, bez, z wyjątkiem, zamiast, żaden, żadne, żadnych]
  narration: [był, była, było, były, miał, miała, powiedział, powiedziała, myślałem, myślałam, zapomniałem, jeśli, jeżeli, gdyby]
  conjunction: [i, oraz, potem, a potem, i potem, następnie, a następnie, a także]
  dangling: [w, we, na, do, z, ze, od, dla, mój, moja, moje, i, lub, albo, ale]
  filler: [proszę, poproszę, dziękuję, dzięki, hej, cześć, ok, okej, dobra, możesz, czy możesz, mógłbyś, czy mógłbyś, chcę,
           dla mnie, jeśli możesz, yyy, eee, hmm, słuchaj, przepraszam, no to, więc, bardzo proszę, dziękuję bardzo,
           mogłabyś, czy mogłabyś, chciałbym, chciałabym, dla nas, jeśli można]
  pronoun: [to, go, ją, je]
  function: [w, we, z, ze, mi, mnie, się, mój, moja, moje, jest, są, ten, ta, te]

senses:
  # Hours are told by these forms of the ordinals.
  number: {1: [pierwszej, pierwszą], 2: [drugiej, drugą], 3: [trzeciej, trzecią], 4: [czwartej, czwartą], 5: [piątej, piątą],
           6: [szóstej, szóstą], 7: [siódmej, siódmą], 8: [ósmej, ósmą], 9: [dziewiątej, dziewiątą],
           10: [dziesiątej, dziesiątą], 11: [jedenastej, jedenastą], 12: [dwunastej, dwunastą], 13: [trzynastej],
           14: [czternastej], 15: [piętnastej], 16: [szesnastej], 17: [siedemnastej], 18: [osiemnastej],
           19: [dziewiętnastej], 20: [dwudziestej], 21: [dwudziestej pierwszej], 22: [dwudziestej drugiej],
           23: [dwudziestej trzeciej]}
  scale: {1000: [tysiąc, tysiące, tysięcy], 1000000: [milion, miliony, milionów]}
  and: [i]
  fraction: {25: [ćwierć], 50: [pół, połowa, połowę], 150: [półtorej, półtora]}
  plus_fraction: {50: [i pół]}
  percent: [procent, procenty, procentów]
  ordinal: {1: [pierwszy, pierwszego], 2: [drugi, drugiego], 3: [trzeci, trzeciego], -1: [ostatni, ostatnia]}
  unit: {1: [sekund, sekundy, sekunda, sekundę], 60: [minut, minuty, minuta, minutę, min], 900: [kwadrans, kwadranse],
         3600: [godziny, godzin, godzina, godzinę], 86400: [dni, dzień], 604800: [tygodnie, tygodni, tydzień]}
  hour: {0: [północ, północy], 12: [południe]}
  offset: {15: [kwadrans po], -30: [wpół do], -15: [za kwadrans, za piętnaście], -5: [za pięć], -10: [za dziesięć]}
  direction: {1: [po]}
  day_part: {0..11: [rano, nad ranem], 12..19: [po południu], 15..0: [wieczorem], 17..4: [w nocy]}
  at: [o, około]
  day: {-2: [przedwczoraj], -1: [wczoraj], 0: [dziś, dzisiaj], 1: [jutro], 2: [pojutrze]}
  weekday: {0: [poniedziałek], 1: [wtorek], 2: [środa, środę], 3: [czwartek], 4: [piątek], 5: [sobota], 6: [niedziela, niedzielę]}
  month: {1: [stycznia], 2: [lutego], 3: [marca], 4: [kwietnia], 5: [maja], 6: [czerwca], 7: [lipca], 8: [sierpnia],
          9: [września], 10: [października], 11: [listopada], 12: [grudnia]}
  date_lead: [w, we, najbliższy, najbliższą]
  in: [za]
  courtesy: [proszę, poproszę, dzięki, dziękuję, dziękuję bardzo]
  hesitation: [yyy, eee, hmm]
  or: [lub, albo]
  modifier_before: {duration: [co], date: [co, każdy, każdą, zeszły, zeszłą], time: [przed, po], change: [o]}
  modifier_after: {change: [więcej, mniej, cieplej, chłodniej]}
  measure: {degrees: [stopień, stopnie, stopni, stopnia], celsius: [celsjusza], fahrenheit: [fahrenheita]}

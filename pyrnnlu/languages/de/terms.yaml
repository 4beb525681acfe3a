settings: {decimal_mark: ",", group_mark: ".", shortest_compound: 10}

roles:
  negation: [nicht, nie, niemals, kein, keine, keinen, keinem, keiner, keinesfalls, ohne, außer, ausgenommen, bis auf,
             abgesehen von, statt, anstatt, weder, niemand]
  narration: [war, waren, warst, hatte, hatten, hattest, wurde, wurden, gewesen, sagte, gesagt, erzählt, erzählte,
              meinte, dachte, wollte, wenn, falls, ob, wünschte, vergessen, angenommen]
  conjunction: [und, dann, und dann, danach, und danach, und auch, außerdem, und außerdem, anschließend,
                und anschließend, sowie]
  dangling: [der, die, den, dem, des, einem, einer, eines, mein, meine, meinen, meinem, meiner, unser, unsere, im, ins,
             am, zum, zur, vom, von, für, bei, beim, und, oder, aber, weil, zwischen]
  filler: [bitte, mal, doch, äh, ähm, öh, hm, hey, hallo, ok, okay, danke, danke schön, vielen dank, also, einfach,
           kannst du, könntest du, würdest du, können sie, könnten sie, würden sie, für mich, ich möchte,
           ich würde gern, ich würde gerne, sei so gut und, wenn möglich, wenn es geht, wenn du kannst,
           entschuldigung, entschuldige, entschuldige mal, na, na gut, so, ach, übrigens, sag mal, hör mal, mal eben,
           mal kurz, mal schnell, ruhig, gerne, dankeschön, danke dir, danke sehr, besten dank, bitte schön, für uns,
           sei so lieb und, sei so nett und, wärst du so lieb, wärst du so nett, tu mir den gefallen und, ich hätte gern,
           ich hätte gerne, magst du, ähem, hmm]
  pronoun: [es, ihn, sie, das, dies, diese, diesen, dieses]
  function: [der, die, das, den, dem, des, eine, einen, einem, einer, mein, meine, meinen, meinem, meiner, unser,
             unsere, ich, mir, mich, wir, uns, du, ist, sind, bin, habe, hast, hat, kann, von, vom, für, im, zum, zur]

spelled:
  - {sense: number, from: 0, to: 99, rulesets: [spellout-numbering]}
  - {sense: ordinal, from: 1, to: 31, rulesets: [spellout-ordinal, spellout-ordinal-n, spellout-ordinal-r]}

senses:
  number: {1: [ein, eine, einen, einem, einer], 2: [zwo]}
  scale: {100: [hundert], 1000: [tausend], 1000000: [million, millionen], 1000000000: [milliarde, milliarden]}
  and: [und]
  sign: {-1: [minus], 1: [plus]}
  point: [komma, punkt]
  fraction:
    25: [viertel, ein viertel, eine viertel]
    50: [halb, halbe, halben, einhalb, eine halbe, einen halben, einer halben, ein halbes, hälfte, die hälfte]
    75: [dreiviertel, drei viertel, eine dreiviertel]
    150: [anderthalb, eineinhalb]
    850: [achteinhalb]  # it would begin with the ordinal "achte"
  plus_fraction: {25: [einviertel], 50: [einhalb, und einhalb, und eine halbe, und ein halb], 75: [dreiviertel]}
  percent: [prozent]
  unit:
    1: [sekunde, sekunden, sek]
    60: [minute, minuten, min, minütigen]
    900: [viertelstunde, viertelstunden]
    2700: [dreiviertelstunde]
    3600: [stunde, stunden, std]
    86400: [tag, tage, tagen]
    604800: [woche, wochen]
  unit_letter: {1: [s], 60: [m], 3600: [h]}
  hour: {0: [mitternacht], 12: [mittag]}
  hour_mark: [uhr]
  offset: {15: [viertel nach], -15: [viertel vor], -30: [halb], -35: [fünf vor halb], -25: [fünf nach halb],
           -40: [zehn vor halb], -20: [zehn nach halb]}
  direction: {1: [nach], -1: [vor]}
  day_part:
    0..11: [morgens, früh, vormittags, vormittag, am morgen, am vormittag, in der früh, heute morgen]
    11..14: [mittags]
    12..19: [nachmittags, nachmittag, am nachmittag]
    15..0: [abends, abend, am abend]
    17..4: [nachts, nacht, in der nacht]
  at: [um, gegen]
  day: {-2: [vorgestern], -1: [gestern], 0: [heute, heute morgen], 1: [morgen], 2: [übermorgen]}
  weekday: {0: [montag], 1: [dienstag], 2: [mittwoch], 3: [donnerstag], 4: [freitag], 5: [samstag, sonnabend], 6: [sonntag]}
  month: {1: [januar, jänner], 2: [februar], 3: [märz], 4: [april], 5: [mai], 6: [juni], 7: [juli], 8: [august],
          9: [september], 10: [oktober], 11: [november], 12: [dezember]}
  date_lead: [am, den, diesen, nächsten, kommenden]
  in: [in]
  zero: [null]
  courtesy: [bitte, danke, danke schön, dankeschön, danke dir, danke sehr, vielen dank, besten dank, für mich]
  hesitation: [äh, ähm, öh, hm]
  below: [unter]
  or: [oder]
  modifier_before: {duration: [alle, jede], date: [jeden, letzten, vor, nach], time: [vor, nach], change: [um]}
  modifier_after: {change: [wärmer, kälter, höher, niedriger, mehr, weniger]}
  measure: {degrees: [grad], celsius: [celsius, c], fahrenheit: [fahrenheit, f]}

settings: {decimal_mark: ".", group_mark: ","}

# A phrase with an apostrophe also matches without it, so "we'll" and "i'd" alone cannot be terms.
roles:
  negation: [not, never, don't, doesn't, didn't, can't, cannot, won't, wouldn't, shouldn't, couldn't, mustn't,
             needn't, isn't, aren't, wasn't, weren't, haven't, hasn't, ain't, without, except, excluding, apart from,
             other than, instead of, rather than, all but, everything but, neither, nor, nobody, no one, no need,
             no need to, no longer, avoid, refrain, n't, stop turning, quit turning, stop switching, quit switching]
  narration: [was, were, wasn't, weren't, had, hadn't, been, said, says, told, asked, if, unless, whether, wish,
              wished, forgot, thought, remembered, tried, went, came, saw, used to, suppose, supposed, imagine,
              pretend, might, would have, could have, should have, would've, could've, should've]
  conjunction: [and, then, and then, and also, and after that, after that, afterwards, and afterwards, and finally,
                as well as, "&"]
  dangling: [the, a, an, my, your, our, their, its, to, of, for, from, with, at, into, onto, than, and, or, but,
             because, between, every]
  filler: [please, kindly, um, umm, uh, uhm, er, erm, ah, oh, hmm, hey, hi, hello, ok, okay, alright, thanks,
           thank you, just, could you, can you, would you, will you, would you mind, do you mind, for me, for us,
           i want you to, i need you to, i'd like you to, i would like you to, i'd like to, i would like to,
           i want to, i need to, go ahead and, if you can, if you could, if you would, if you please, if possible,
           if you don't mind, if you wouldn't mind, i was wondering if you could, i wonder if you could,
           why don't you, you know, actually, let's, cheers, thanks a lot, thank you very much, thanks very much,
           many thanks, pretty please, excuse me, do me a favour and, do me a favor and, be so kind and, be a dear and,
           be a pal and, be a love and, go on and, come on, go and, try and, oh and,
           would you be so kind as to, is it possible to, be able to, can we, could we, will you, yo, mm, umh, ahem,
           basically, quickly, real quick, right away, straight away, when you can, when you get a chance,
           so, now, right now, immediately, at once]
  pronoun: [it, them, that, this, these, those, that one, this one, him, her]
  function: [the, a, an, some, any, my, your, our, his, their, its, i, me, we, us, you, am, is, are, be, do, does,
             have, has, can, could, would, will, shall, of, to, for, at, there, s, m, re, ve, ll, d]

spelled:
  - {sense: number, from: 0, to: 19, rulesets: [spellout-numbering]}
  - {sense: round, from: 20, to: 90, step: 10, rulesets: [spellout-numbering]}
  - {sense: ordinal, from: 1, to: 19, rulesets: [spellout-ordinal]}
  - {sense: ordinal, from: 20, to: 100, step: 10, rulesets: [spellout-ordinal]}

senses:
  number: {0: [nought]}
  scale: {12: [dozen], 100: [hundred], 1000: [thousand], 1000000: [million], 1000000000: [billion]}
  article: [a, an]
  zero: [oh, o, zero]
  and: [and]
  sign: {-1: [minus, negative], 1: [plus]}
  point: [point, dot]
  fraction:
    0: [a few, few, several, third of a, third of an, fifth of a, fifth of an, tenth of a, tenth of an]
    200: [a couple, a couple of, couple of]
    25: [quarter, a quarter, one quarter, quarter of, a quarter of, quarter of a, quarter of an, a quarter of a,
         a quarter of an]
    50: [half, a half, one half, half a, half an, half of an, a half an, halfway]
    75: [three quarters, three quarter, three quarters of a, three quarters of an]
  plus_fraction:
    0: [and a third, and one third, and two thirds, and a bit]
    25: [and a quarter, and one quarter]
    50: [and a half, and one half]
    75: [and three quarters, and 3 quarters, and 3 quarter]
  parts: {3: [thirds], 4: [quarters, fourths], 5: [fifths], 8: [eighths], 10: [tenths]}
  percent: [percent, per cent, pct]
  ordinal:
    -1: [last, final, latest, newest, most recent]
    -2: [penultimate, next to last, last but one]
    100: [hundredth]
  ordinal_suffix: [st, nd, rd, th]
  relative_to: {1: [from], 0: [to]}
  unit:
    0: [month, months, year, years]
    1: [second, seconds, sec, secs]
    60: [minute, minutes, min, mins]
    3600: [hour, hours, hr, hrs]
    86400: [day, days]
    604800: [week, weeks]
    1209600: [fortnight]
  unit_letter: {1: [s], 60: [m], 3600: [h], 86400: [d]}
  hour: {0: [midnight], 12: [noon, midday]}
  offset:
    30: [half past, half]
    15: [quarter past, a quarter past, quarter after, a quarter after]
    -15: [quarter to, a quarter to, quarter till, a quarter till, quarter of, a quarter of]
  direction: {1: [past, after], -1: [to, till, til, before]}
  full_hour: [o'clock]
  half_day: {0..11: [am, a.m.], 12..23: [pm, p.m.]}
  day_part:
    0..11: [morning, in the morning, this morning]
    12..19: [afternoon, in the afternoon, this afternoon]
    15..0: [evening, in the evening, this evening]
    17..4: [night, at night, in the night, tonight]
  at: [at, for, by, around]
  day:
    -2: [day before yesterday]
    -1: [yesterday]
    0: [today, tonight, this morning, this afternoon, this evening]
    1: [tomorrow]
    2: [day after tomorrow]
  weekday:
    0: [monday, mon]
    1: [tuesday, tue, tues]
    2: [wednesday, wed]
    3: [thursday, thu, thurs]
    4: [friday, fri]
    5: [saturday]
    6: [sunday]
  month:
    1: [january, jan]
    2: [february, feb]
    3: [march, mar]
    4: [april, apr]
    5: [may]
    6: [june, jun]
    7: [july, jul]
    8: [august, aug]
    9: [september, sep, sept]
    10: [october, oct]
    11: [november, nov]
    12: [december, dec]
  date_lead: ["on", the, this, next, coming]
  of: [of]
  in: [in]
  from_now: {1: [from now, time], -1: [ago]}
  courtesy: [please, thanks, thank you, thanks a lot, thank you very much, thanks very much, many thanks, pretty please,
             cheers, for me, if you would, if you please, if you don't mind, if you wouldn't mind]
  hesitation: [uh, uhm, um, umm, er, erm, ah, hmm]
  below: [below]
  or: [or]
  modifier_before:
    date: [every, each, other, last, past, previous, following, after, before, after next, week, weeks, or]
    time: [every, after, before, past, in]
    duration: [every, each]
    change: [by, up, down]
    range: [from]
  modifier_after:
    date: [week, month, year, after next, before last, onwards, onward, or]
    time: [onwards, onward, utc, gmt, cet, est, pst, eastern, pacific]
    change: [warmer, hotter, cooler, colder, higher, lower, more, less, up, down]
  measure:
    degrees: [degree, degrees, deg]
    celsius: [celsius, centigrade, c]
    fahrenheit: [fahrenheit, f]
    kelvin: [kelvin]
    millimetres: [millimetre, millimetres, millimeter, millimeters, mm]
    centimetres: [centimetre, centimetres, centimeter, centimeters, cm]
    metres: [metre, metres, meter, meters, m]
    kilometres: [kilometre, kilometres, kilometer, kilometers, km]
    inches: [inch, inches]
    feet: [foot, feet, ft]
    yards: [yard, yards]
    miles: [mile, miles]
    milligrams: [milligram, milligrams, mg]
    grams: [gram, grams, g]
    kilograms: [kilogram, kilograms, kilo, kilos, kg]
    ounces: [ounce, ounces, oz]
    pounds: [pound, pounds, lb, lbs]
    millilitres: [millilitre, millilitres, milliliter, milliliters, ml]
    centilitres: [centilitres, centiliters, cl]
    decilitres: [decilitres, deciliters, dl]
    litres: [litre, litres, liter, liters, l]
    watts: [watt, watts, w]
    kilowatts: [kilowatt, kilowatts, kw]
    kilometres_per_hour: [kph, km/h, kilometres per hour, kilometers per hour, kilometres an hour, kilometers an hour]
    miles_per_hour: [mph, miles per hour, miles an hour]
    teaspoons: [teaspoon, teaspoons, tsp]
    tablespoons: [tablespoon, tablespoons, tbsp]
    fluid_ounces: [fluid ounce, fluid ounces, fl oz]
    cups: [cup, cups]
    pints: [pint, pints]
    gallons: [gallon, gallons]

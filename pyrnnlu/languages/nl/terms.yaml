settings: {decimal_mark: ",", group_mark: "."}

roles:
  negation: [niet, nooit, geen, behalve, zonder, uitgezonderd, in plaats van, niemand]
  narration: [was, waren, had, hadden, werd, werden, zei, gezegd, dacht, vergeten, als ik, als je, stel dat]
  conjunction: [en, en dan, daarna, en daarna, en ook, vervolgens, en vervolgens]
  dangling: [de, mijn, onze, van, voor, naar, met, bij, en, of, maar, omdat]
  filler: [alsjeblieft, alstublieft, graag, even, eens, hoi, hallo, oké, bedankt, dank je, dank je wel, kun je, kan je,
           wil je, zou je, kunt u, voor mij, voor me, ik wil, ik wil graag, als het kan,
           eh, ehm, uh, uhm, nou, hé, zeg, trouwens, effe, dankjewel, dank u, dank u wel, hartelijk dank, zou u, wilt u,
           ik zou graag, voor ons, als je wilt, als je kunt]
  pronoun: [hem, ze, die, dat, deze]
  function: [de, het, een, mijn, onze, ik, me, mij, je, we, is, zijn, er, van, voor, heb]

senses:
  scale: {1000: [duizend], 1000000: [miljoen]}
  and: [en]
  fraction: {25: [kwart, een kwart], 50: [half, halve, een half, een halve, de helft], 75: [driekwart], 150: [anderhalf, anderhalve]}
  plus_fraction: {50: [en een half, en een halve, eneenhalf, enhalf]}
  percent: [procent]
  ordinal: {1: [eerste], 2: [tweede], 3: [derde], -1: [laatste]}
  ordinal_suffix: [e, ste]
  unit: {1: [seconden, seconde, secondes, sec], 60: [minuten, minuut], 900: [kwartier, kwartiertje], 1800: [halfuur],
         3600: [uur, uren, uurtje], 86400: [dagen, dag], 604800: [weken, week]}
  hour: {0: [middernacht]}
  hour_mark: [uur]
  offset: {15: [kwart over], -15: [kwart voor], -30: [half], -35: [vijf voor half], -25: [vijf over half],
           -40: [tien voor half], -20: [tien over half]}
  direction: {1: [over], -1: [voor]}
  day_part:
    0..11: ["'s ochtends", "'s morgens", in de ochtend, vanochtend, morgenochtend, morgenvroeg]
    12..19: ["'s middags", in de middag, vanmiddag, morgenmiddag]
    15..0: ["'s avonds", in de avond, vanavond, morgenavond]
    17..4: ["'s nachts", vannacht]
  at: [om, rond]
  day: {-2: [eergisteren], -1: [gisteren], 0: [vandaag, vanochtend, vanmiddag, vanavond, vannacht],
        1: [morgen, morgenochtend, morgenvroeg, morgenmiddag, morgenavond], 2: [overmorgen]}
  weekday: {0: [maandag], 1: [dinsdag], 2: [woensdag], 3: [donderdag], 4: [vrijdag], 5: [zaterdag], 6: [zondag]}
  month: {1: [januari], 2: [februari], 3: [maart], 4: [april], 5: [mei], 6: [juni], 7: [juli], 8: [augustus],
          9: [september], 10: [oktober], 11: [november], 12: [december]}
  date_lead: [op, aanstaande, komende]
  in: [over]
  courtesy: [alsjeblieft, alstublieft, bedankt, dank je, dank je wel, dankjewel, dank u, dank u wel]
  hesitation: [eh, ehm, uh, uhm]
  or: [of]
  modifier_before: {duration: [elke, iedere], date: [elke, iedere, vorige, afgelopen, na], time: [na], change: [met]}
  modifier_after: {change: [warmer, kouder, hoger, lager, meer, minder]}
  measure: {degrees: [graad, graden], celsius: [celsius], fahrenheit: [fahrenheit]}

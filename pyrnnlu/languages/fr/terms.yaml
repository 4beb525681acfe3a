settings: {decimal_mark: ",", group_mark: "."}

roles:
  negation: [ne, n, pas, jamais, sauf, sans, excepté, à part, au lieu de, aucun, aucune, ni]
  narration: [était, étaient, étais, avait, avais, a dit, disait, pensais, croyais, oublié, si je, si tu, si on]
  conjunction: [et, puis, et puis, ensuite, et ensuite, et aussi, et après]
  dangling: [le, la, les, l, du, des, de, d, au, aux, dans, sur, pour, mon, ma, mes, et, ou, mais]
  filler: [s'il te plaît, s'il vous plaît, stp, svp, merci, bonjour, salut, ok, bon, alors, peux-tu, tu peux, pourrais-tu,
           pouvez-vous, pourriez-vous, est-ce que, est-ce que tu peux, je voudrais, j'aimerais, pour moi, si possible,
           euh, heu, hum, ben, bah, dis, dis-moi, excuse-moi, excusez-moi, merci beaucoup, merci bien, veux-tu, veuillez,
           tu pourrais, vous pouvez, si tu peux, pour nous, du coup, voilà]
  pronoun: [ça, cela, celui-ci, celle-ci]
  function: [le, la, les, l, un, une, du, des, de, d, au, aux, mon, ma, mes, notre, je, j, me, moi, tu, il, est, sont, dans]

senses:
  number: {1: [une], 21: [vingt et une], 31: [trente et une], 41: [quarante et une], 51: [cinquante et une],
           70: [septante], 80: [huitante, quatre-vingt], 90: [nonante]}
  scale: {1000: [mille], 1000000: [million, millions]}
  and: [et]
  fraction: {25: [un quart, un quart d], 50: [demi, demie, un demi, une demi, moitié, la moitié], 75: [trois quarts, trois quarts d]}
  plus_fraction: {25: [et quart, un quart], 50: [et demi, et demie], 75: [trois quarts]}
  percent: [pour cent, pourcent, pourcents]
  ordinal: {1: [premier, première], 2: [deuxième], 3: [troisième], -1: [dernier, dernière]}
  ordinal_suffix: [er, e, ème]
  unit: {1: [secondes, seconde, sec], 60: [minutes, minute, min, mn], 3600: [heures, heure], 86400: [jours, jour],
         604800: [semaines, semaine]}
  unit_letter: {1: [s], 3600: [h]}
  hour: {0: [minuit], 12: [midi]}
  hour_mark: [heures, heure, h]
  after_hour: {1: [et], -1: [moins], 15: [et quart], 30: [et demie, et demi], -15: [moins le quart, moins quart]}
  day_part:
    0..11: [du matin, matin, ce matin]
    12..19: [de l'après-midi, après-midi, cet après-midi]
    15..0: [du soir, soir, ce soir]
  at: [à, vers]
  day: {-2: [avant-hier], -1: [hier], 0: [aujourd'hui, ce matin, cet après-midi, ce soir], 1: [demain], 2: [après-demain]}
  weekday: {0: [lundi], 1: [mardi], 2: [mercredi], 3: [jeudi], 4: [vendredi], 5: [samedi], 6: [dimanche]}
  month: {1: [janvier], 2: [février], 3: [mars], 4: [avril], 5: [mai], 6: [juin], 7: [juillet], 8: [août],
          9: [septembre], 10: [octobre], 11: [novembre], 12: [décembre]}
  date_lead: [le, ce]
  in: [dans]
  courtesy: [s'il te plaît, s'il vous plaît, stp, svp, merci, merci beaucoup, merci bien]
  hesitation: [euh, heu, hum]
  or: [ou]
  modifier_before: {duration: [chaque, toutes les], date: [chaque, tous les, avant, après], time: [avant, après]}
  modifier_after: {change: [de plus, de moins], date: [dernier]}
  measure: {degrees: [degré, degrés], celsius: [celsius], fahrenheit: [fahrenheit]}

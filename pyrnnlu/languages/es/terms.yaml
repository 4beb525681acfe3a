settings: {decimal_mark: ",", group_mark: "."}

# Accents fold away, so "si" cannot mark a supposition by itself: it is also "sí".
roles:
  negation: ["no", nunca, jamás, tampoco, ni, sin, excepto, salvo, menos el, menos la, menos los, menos las,
             aparte de, en vez de, en lugar de, nadie, ningún, ninguna]
  narration: [era, eran, estaba, estaban, estuvo, fue, fueron, había, habían, hubiera, tenía, dijo, dijeron, dije,
              decía, pensé, pensaba, olvidé, ojalá, supongamos, si yo, si el, si la, si se]
  conjunction: [y, luego, y luego, y después, y también, y además, y entonces, después de eso, a continuación]
  dangling: [el, la, los, las, un, unos, unas, mis, tu, su, sus, nuestro, nuestra, de, del, a, al, en, con, por,
             entre, hacia, y, o, pero, porque]
  filler: [por favor, porfa, eh, em, mmm, oye, hola, vale, ok, okay, bueno, pues, gracias, muchas gracias, puedes,
           podrías, puede, podría, me puedes, me podrías, para mí, quiero que, necesito que, me gustaría, a ver,
           si puedes, si es posible, si no te importa]
  pronoun: [lo, eso, esto, ese, esa, esos, esas, ello, ella, ellos, ellas]
  function: [el, la, los, las, un, una, unos, unas, mi, mis, tu, su, sus, nuestro, nuestra, yo, me, nos, te, se, es,
             son, hay, he, ha, de, del, a, al, en, algún, alguna]

spelled:
  - sense: number
    from: 0
    to: 29
    rulesets: [spellout-numbering, spellout-cardinal-masculine, spellout-cardinal-feminine]
  - {sense: round, from: 30, to: 90, step: 10, rulesets: [spellout-numbering]}
  - {sense: round, from: 200, to: 900, step: 100, rulesets: [spellout-numbering, spellout-cardinal-feminine]}

senses:
  number: {100: [cien]}
  round: {100: [ciento]}
  scale: {1000: [mil], 1000000: [millón, millones], 1000000000: [mil millones]}
  and: [y, con]
  tens_and: [y]
  sign: {-1: [menos]}
  point: [coma, punto]
  fraction:
    25: [un cuarto, un cuarto de]
    50: [medio, media, mitad, la mitad]
    75: [tres cuartos, tres cuartos de]
  plus_fraction: {25: [y cuarto, y un cuarto], 50: [y medio, y media], 75: [y tres cuartos]}
  percent: [por ciento, porciento, por cien]
  unit:
    1: [segundo, segundos, seg]
    60: [minuto, minutos, min]
    3600: [hora, horas]
    86400: [día, días]
    604800: [semana, semanas]
  unit_letter: {1: [s], 60: [m], 3600: [h]}
  ordinal: {1: [primero]}
  hour: {0: [medianoche], 12: [mediodía]}
  hour_mark: [en punto]
  after_hour: {1: [y, con], -1: [menos], 15: [y cuarto], 30: [y media], -15: [menos cuarto]}
  day_part:
    0..11: [de la mañana, por la mañana, de la madrugada, esta mañana]
    12..21: [de la tarde, por la tarde, esta tarde]
    17..4: [de la noche, por la noche, esta noche]
  at: [a las, a la]
  day: {-2: [anteayer], -1: [ayer], 0: [hoy, esta mañana, esta tarde, esta noche], 1: [mañana], 2: [pasado mañana]}
  weekday: {0: [lunes], 1: [martes], 2: [miércoles], 3: [jueves], 4: [viernes], 5: [sábado], 6: [domingo]}
  month: {1: [enero], 2: [febrero], 3: [marzo], 4: [abril], 5: [mayo], 6: [junio], 7: [julio], 8: [agosto],
          9: [septiembre], 10: [octubre], 11: [noviembre], 12: [diciembre]}
  date_lead: [el, este, próximo]
  of: [de]
  in: [en, dentro de]
  zero: [cero]
  courtesy: [por favor, porfa, gracias, muchas gracias, si no te importa]
  hesitation: [eh, em, mmm]
  below: [bajo]
  or: [o]
  modifier_before: {duration: [cada], date: [cada, todos los]}
  modifier_after: {change: [más, menos], date: [pasado]}
  measure: {degrees: [grado, grados], celsius: [celsius, centígrados, c], fahrenheit: [fahrenheit, f]}

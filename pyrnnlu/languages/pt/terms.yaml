settings: {decimal_mark: ",", group_mark: "."}

# Accents fold away, so the conjunction "e" is also "é".
roles:
  negation: [não, nunca, jamais, exceto, sem, menos o, menos a, em vez de, nenhum, nenhuma, nem]
  narration: [era, eram, estava, estavam, foi, tinha, disse, dizia, pensei, esqueci, se eu, se você, se tu]
  conjunction: [e, depois, e depois, e também, em seguida, e em seguida]
  dangling: [o, a, os, as, do, da, dos, das, de, "no", na, nos, nas, em, com, meu, minha, ou, mas]
  filler: [por favor, se faz favor, obrigado, obrigada, olá, oi, ei, ok, então, pode, podes, poderia, você pode, queria,
           gostaria de, para mim, se possível, hum, ahn, hã, olha, escuta, com licença, por gentileza, faz favor, muito obrigado,
           muito obrigada, podia, podias, você poderia, para nós, se puder, se puderes]
  pronoun: [isso, isto, ele, ela, eles, elas]
  function: [o, a, os, as, um, uma, do, da, dos, das, de, "no", na, nos, nas, em, meu, minha, eu, me, se, há]

senses:
  number: {14: [catorze, quatorze], 16: [dezasseis, dezesseis], 17: [dezassete, dezessete], 19: [dezanove, dezenove]}
  scale: {1000: [mil], 1000000: [milhão, milhões]}
  and: [e]
  fraction: {25: [um quarto de], 50: [meio, meia, metade], 75: [três quartos de]}
  plus_fraction: {25: [e um quarto], 50: [e meio, e meia]}
  percent: [por cento, porcento]
  ordinal: {1: [primeiro, primeira], 3: [terceiro, terceira], -1: [último, última]}
  unit: {1: [segundos, segundo, seg], 60: [minutos, minuto, min], 3600: [horas, hora], 86400: [dias, dia],
         604800: [semanas, semana]}
  unit_letter: {3600: [h]}
  hour: {0: [meia-noite], 12: [meio-dia]}
  hour_mark: [horas, h, em ponto]
  after_hour: {1: [e], -1: [menos], 15: [e um quarto], 30: [e meia], -15: [menos um quarto]}
  day_part:
    0..11: [da manhã, de manhã, da madrugada, esta manhã]
    12..20: [da tarde, à tarde, esta tarde]
    17..4: [da noite, à noite, esta noite]
  at: [às]
  day: {-2: [anteontem], -1: [ontem], 0: [hoje, esta manhã, esta tarde, esta noite], 1: [amanhã], 2: [depois de amanhã]}
  weekday: {0: [segunda-feira], 1: [terça-feira, terça], 2: [quarta-feira], 3: [quinta-feira], 4: [sexta-feira, sexta],
            5: [sábado], 6: [domingo]}
  month: {1: [janeiro], 2: [fevereiro], 3: [março], 4: [abril], 5: [maio], 6: [junho], 7: [julho], 8: [agosto],
          9: [setembro], 10: [outubro], 11: [novembro], 12: [dezembro]}
  date_lead: ["no", na, próximo, próxima]
  of: [de]
  in: [em, daqui a, dentro de]
  courtesy: [por favor, se faz favor, faz favor, por gentileza, obrigado, obrigada, muito obrigado, muito obrigada]
  hesitation: [hum, ahn, hã]
  or: [ou]
  modifier_before: {duration: [cada], date: [cada, todo, toda], change: [em]}
  modifier_after: {change: [a mais, a menos], date: [passado, passada]}
  measure: {degrees: [grau, graus], celsius: [celsius, centígrados], fahrenheit: [fahrenheit]}

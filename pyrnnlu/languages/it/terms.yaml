settings: {decimal_mark: ",", group_mark: "."}

# Accents fold away, so the conjunction "e" is also "è".
roles:
  negation: [non, mai, tranne, eccetto, senza, a parte, invece di, nessun, nessuno, nessuna]
  narration: [era, erano, ero, aveva, avevo, ha detto, diceva, pensavo, dimenticato, se io, se tu, magari]
  conjunction: [e, ed, poi, e poi, e anche, e dopo, dopodiché]
  dangling: [il, lo, la, i, gli, le, l, del, della, dei, delle, di, al, alla, nel, nella, in, per, con, mio, mia, o, ma]
  filler: [per favore, per piacere, per cortesia, grazie, ciao, ehi, ok, allora, senti, puoi, potresti, mi puoi, vorrei,
           per me, se puoi, se possibile, ehm, eh, mmm, beh, dunque, ascolta, scusami, gentilmente, cortesemente,
           grazie mille, ti prego, ti dispiace, mi potresti, potrebbe, per noi]
  pronoun: [questo, quello, questa, quella]
  function: [il, lo, la, i, gli, le, l, un, una, del, della, dei, delle, di, al, alla, nel, nella, in, mio, mia, mi, io, ci, sono]

senses:
  scale: {1000: [mille, mila], 1000000: [milione, milioni]}
  and: [e]
  fraction: {25: [un quarto, un quarto d], 50: [mezzo, mezza, mezz, metà], 75: [tre quarti, tre quarti d]}
  plus_fraction: {25: [e un quarto], 50: [e mezzo, e mezza], 75: [e tre quarti]}
  percent: [per cento, percento]
  ordinal: {1: [primo], 3: [terzo, terza], -1: [ultimo, ultima]}
  unit: {1: [secondi, secondo, sec], 60: [minuti, minuto, min], 3600: [ore, ora], 86400: [giorni, giorno],
         604800: [settimane, settimana]}
  hour: {0: [mezzanotte], 12: [mezzogiorno]}
  hour_mark: [in punto]
  after_hour: {1: [e], -1: [meno], 15: [e un quarto], 30: [e mezza, e mezzo], 45: [e tre quarti], -15: [meno un quarto]}
  day_part:
    0..11: [di mattina, del mattino, mattina, stamattina, domattina]
    12..19: [del pomeriggio, di pomeriggio, pomeriggio]
    15..0: [di sera, della sera, sera, stasera]
    17..4: [di notte, stanotte]
  at: [alle, verso le]
  day: {-1: [ieri], 0: [oggi, stamattina, stasera, stanotte], 1: [domani, domattina], 2: [dopodomani]}
  weekday: {0: [lunedì], 1: [martedì], 2: [mercoledì], 3: [giovedì], 4: [venerdì], 5: [sabato], 6: [domenica]}
  month: {1: [gennaio], 2: [febbraio], 3: [marzo], 4: [aprile], 5: [maggio], 6: [giugno], 7: [luglio], 8: [agosto],
          9: [settembre], 10: [ottobre], 11: [novembre], 12: [dicembre]}
  date_lead: [il, prossimo]
  in: [tra, fra]
  courtesy: [per favore, per piacere, per cortesia, grazie, grazie mille]
  hesitation: [ehm, eh, mmm]
  or: [o, oppure]
  modifier_before: {duration: [ogni], date: [ogni, dopo, scorso], time: [dopo le, prima delle]}
  modifier_after: {change: [in più, in meno], date: [scorso, scorsa]}
  measure: {degrees: [grado, gradi], celsius: [celsius, centigradi], fahrenheit: [fahrenheit]}

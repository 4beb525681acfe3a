# A car's assistant: navigation, climate, windows and music.
language: en

entities:
  place:
    open: true
    values: [Airport, Central Station, {value: Home, synonyms: [my house]}, {value: Work, synonyms: [the office]}]
  amenity:
    values: [{value: fuel, synonyms: [petrol station, gas station]}, charger, car park, pharmacy, {value: café, synonyms: [coffee shop]}]
  seat:
    values: [driver, passenger, {value: rear, synonyms: [back]}]
  hatch:
    values: [{value: boot, synonyms: [trunk]}, sunroof, charge port, "Driver's Window"]
  station:
    values: [Radio 1, Radio 4, Jazz FM, Classic Gold, Drive-Time News]

commands:
  navigation/navigate:
    slots: {to: place, arrive: time}
    templates:
      - (navigate|drive|take me) to [the] {to} [by {arrive}]
      - get directions to [the] {to}
  navigation/find_nearby:
    slots: {what: amenity}
    templates:
      - (find|where is) the nearest {what}
  navigation/take_exit:
    slots: {exit: ordinal}
    templates:
      - take the {exit} exit
  navigation/cancel_route:
    templates:
      - (cancel|stop) [the] (route|navigation)
  navigation/arrival_time:
    templates:
      - when (will|do) (I|we) (arrive|get there)
      - how much (further|longer)
  cabin/set_temperature:
    slots: {degrees: number, seat: seat}
    templates:
      - set the [{seat}] temperature to {degrees} [degrees]
  cabin/seat_heating:
    slots: {seat: seat}
    templates:
      - {text: "turn on the [{seat}] seat (heater|heating)", set: {heat: true}}
      - {text: "turn off the [{seat}] seat (heater|heating)", set: {heat: false}}
  cabin/open:
    slots: {what: hatch}
    templates:
      - open the {what}
  cabin/close:
    slots: {what: hatch}
    templates:
      - close the {what}
  driving/start_engine:
    templates:
      - start the (engine|car)
  driving/set_cruise:
    slots: {speed: number}
    templates:
      - set [the] cruise control to {speed}
  driving/charge_limit:
    slots: {level: percent}
    templates:
      - charge [the battery] [up] to {level}
  driving/book_service:
    slots: {day: date, at: time}
    templates:
      - book a service [for] {day} [at {at}]
  media/tune:
    slots: {station: station}
    templates:
      - (tune|switch) to {station}
  media/play:
    slots: {title: text}
    templates:
      - play {title}
  media/skip:
    slots: {by: duration}
    templates:
      - skip (ahead|forward) [by] {by}
  notes/take_note:
    slots: {note: text}
    templates:
      - (take|make) a note [that|to] {note}

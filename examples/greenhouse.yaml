# A greenhouse controller, for people whose hands are in the soil.
language: en

entities:
  bed:
    values: [tomatoes, Bed 1, Bed 2, Bed 12, herb corner, "Nana's Roses", {value: seedlings, synonyms: [nursery]}]
  machine:
    values: [Mister, Heat Mat, Grow Lamp, Sump Pump, Jalapeño Fan]
  vent:
    values: [north vent, south vent, roof vent]
  crop:
    open: true
    values: [basil, lettuce, cucumbers]

commands:
  water/water:
    slots: {bed: bed, length: duration}
    templates:
      - water [the] {bed} [for {length}]
  water/water_all:
    templates:
      - water (everything|all the beds)
  water/stop_watering:
    examples: [stop watering, turn the water off, stop the sprinklers]
  water/schedule:
    slots: {bed: bed, day: date, at: time}
    templates:
      - schedule watering (of|for) [the] {bed} [{day}] at {at}
  climate/humidity:
    slots: {level: percent}
    templates:
      - (set|keep) [the] humidity (to|at) {level}
  climate/frost_alarm:
    slots: {below: number}
    templates:
      - warn me [if it gets] below {below} [degrees]
  climate/open_vent:
    slots: {vent: vent}
    templates:
      - open the {vent}
  climate/close_vent:
    slots: {vent: vent}
    templates:
      - (close|shut) the {vent}
  climate/read_moisture:
    slots: {bed: bed}
    templates:
      - how (wet|dry) (is|are) [the] {bed}
      - what is the moisture (in|of) [the] {bed}
  machines/start:
    slots: {machine: machine}
    templates:
      - (start|run) the {machine}
  machines/stop:
    slots: {machine: machine}
    templates:
      - stop the {machine}
  records/harvest:
    slots: {count: number, crop: crop}
    templates:
      - log {count} (kilos|trays) of {crop}
    examples:
      - I picked [three](count) trays of [basil](crop)
  records/label:
    slots: {row: ordinal, label: text}
    templates:
      - label the {row} row [as] {label}
  records/reminder:
    slots: {task: text}
    templates:
      - remind me to {task}

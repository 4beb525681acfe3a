# A few sentences in the form of Home Assistant's, small enough to train in a test. It has no floors.
language: en
intents:
  HassTurnOn:
    data:
      - sentences: ["(turn|switch) on [the] {name}", "(turn|switch) [the] {name} on"]
        requires_context: {domain: [light, switch]}
      - sentences: ["lock [the] {name}"]
        requires_context: {domain: [lock]}
  HassTurnOff:
    data:
      - sentences: ["(turn|switch) off [the] {name}", "(turn|switch) [the] {name} off"]
        requires_context: {domain: [light, switch]}
      - sentences: ["(turn|switch) off the lights in the {area}"]
        slots: {domain: light}
      - sentences: ["(turn|switch) off the lights [in here]"]
        slots: {domain: light}
        requires_context: {area: {slot: true}}
      - sentences: ["(turn|switch) off the lights everywhere"]
        slots: {domain: light}

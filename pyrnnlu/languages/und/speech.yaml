styles:
  digits: {digits: 1}
  padded: {"digits:02": 1}
plain: {number: "{}", percent: "{}%", ordinal: "{}"}
forms:
  number:
    "{digits 0..30 or bounds}": 10
    "{digits 0..100}": 6
    "{digits 100..5000 by 50}": 1
    "-{digits 1..30}": 1
    "{digits 0..40 or bounds}(.|,){digits 1..9}": 2
  percent: {"{digits 0..100 or bounds}(%|%| %|)": 1, "{digits 0..100 by 5}(%|%| %|)": 1}
  ordinal: {"{digits 1..12 or bounds}": 1}
  time: {"{digits 0..23}:{padded 0..55 by 5}": 3, "{padded 0..23}:{padded 0..59}": 1}

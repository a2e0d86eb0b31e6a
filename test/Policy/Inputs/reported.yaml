rules:
  - {name: "no \"shell\" {0}", forbid: system}
  - {name: loads, from: load, forbid: system}
  - {name: idle, from: idle, forbid: sytem}

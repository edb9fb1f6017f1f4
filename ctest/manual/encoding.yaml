name: racer
tick_rate: 60
records:
  Car:
    capacity: 8
    fields:
      position: {type: vec3, min: -512, max: 512, precision: 0.01}
      heading: {type: quat}
      lap: {type: int, min: 0, max: 99}
      driver: {type: text, max: 15}

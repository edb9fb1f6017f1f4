name: dots
tick_rate: 60

input:
  move: {type: vec2, min: -1, max: 1, precision: 0.01}

records:
  Dot:
    capacity: 16
    on_owner_leave: destroy
    fields:
      position: {type: vec2, min: -20, max: 20, precision: 0.001, predicted: true, interpolated: true, tolerance: 0.01}

package soak

import (
	"fmt"
	"math"
	"math/rand/v2"
)

// This file is the crowd's model. Each value of each mover is a function of its serial number and the time, so it needs no
// history. Movers go from one waypoint to the next, by strides of every size from one step of the precision to the whole range.

const moverType, beaconType = 0, 1

type mover struct {
	Far      [3]float64
	Serial   int32
	Position [3]float32
	Facing   [4]float32
	Heading  float32
	Ground   [2]float32
	Fuel     int32
}

// grid is the range of a field, from -limit to limit, and its precision. That is 0 for a field that is sent exactly.
type grid struct{ limit, precision float64 }

func (g grid) String() string {
	return when(g.precision != 0, fmt.Sprintf(", min: %.0f, max: %.0f, precision: %.4f", -g.limit, g.limit, g.precision))
}

// motion is the part of the crowd's schema that is drawn from the seed.
type motion struct {
	seed                    uint64
	far, position, ground   grid
	facingBits, headingBits int
	// movingShare is the share of the movers that ever move.
	movingShare float64
	// lag is how many ticks the movers' profile leaves out between two updates, and so how much further in the past they are drawn.
	lag float64
}

func newMotion(random *rand.Rand, movingShare float64) motion {
	someGrid := func(limits ...float64) grid {
		return grid{pick(random, limits...), pick(random, 0, 0.001, 0.01, 0.01, 0.25, 1)}
	}
	return motion{
		seed: random.Uint64(), far: someGrid(1000, 1e6, 1e11), position: someGrid(64, 512, 2000), ground: someGrid(2, 100),
		facingBits: 6 + random.IntN(10), headingBits: 4 + random.IntN(13), movingShare: movingShare,
	}
}

func (m *motion) schemaOfMover(capacity int, s moverInterest) string {
	return fmt.Sprintf(`  Mover:
    capacity: %d
%v    hitbox: {at: position, radius: %v}
    fields:
      far: {type: dvec3%v%[10]s}
      serial: {type: int%[10]s}
      position: {type: vec3%[5]v, interpolated: true%s%[10]s}
      facing: {type: quat, bits: %[7]d, interpolated: true%[10]s}
      heading: {type: angle, bits: %[8]d%[10]s}
      ground: {type: vec2%[9]v%[10]s}
      fuel: {type: int, min: -100000, max: 100000%[10]s}
`, capacity, s, hitRadius, m.far, m.position, when(s.radius > 0, ", spatial: true"), m.facingBits, m.headingBits, m.ground,
		when(m.lag > 0, ", profile: slow"))
}

// gait is how a mover gets from waypoint to waypoint.
type gait int

const (
	steady gait = iota
	stopAndGo
	accelerating
	erratic // it has a waypoint at every tick
	still
)

// route is one mover's way through the world.
type route struct {
	*motion
	serial int32
	key    uint64
	gait   gait
	// legTicks is the time between two waypoints, and stride the share of each range that those are spread over.
	legTicks, stride float64
}

func (m *motion) routeOf(serial int32) route {
	key := mix(m.seed, uint64(serial))
	r := route{m, serial, key, gait(key % uint64(still)), float64(20 + key>>8%60), math.Ldexp(1, -int(key>>16%8)*int(key>>24%3))}
	if r.gait == erratic {
		r.legTicks = 1
	}
	if fraction(key) >= m.movingShare {
		r.gait = still
	}
	return r
}

// progress returns how many waypoints have been passed at a time in ticks, with a fraction.
func (r *route) progress(tick float64) float64 {
	leg, part := math.Modf(tick / r.legTicks)
	switch r.gait {
	case still:
		return 0
	case stopAndGo:
		return leg + min(1, 2*part)
	case accelerating:
		return leg + part*part
	}
	return leg + part
}

// mustBeChanging reports whether the mover's strides are long enough to change its fuel in every second.
func (r *route) mustBeChanging() bool {
	return r.gait != still && r.gait != stopAndGo && r.stride > 0.1
}

// isStraight reports whether the mover has one velocity from some ticks before a time until as many after.
func (r *route) isStraight(tick, margin float64) bool {
	halfLeg := r.legTicks / 2
	return r.gait == still || (r.gait <= stopAndGo && math.Floor((tick-margin)/halfLeg) == math.Floor((tick+margin)/halfLeg))
}

// coordinate returns one of the mover's values, from -1 to 1.
func (r *route) coordinate(index int, progress float64) float64 {
	leg, part := math.Modf(progress)
	waypoint := func(n uint64) float64 { return 2*fraction(mix(r.key+uint64(index)<<32+n)) - 1 }
	return (1-r.stride)*waypoint(1<<31) + r.stride*((1-part)*waypoint(uint64(leg))+part*waypoint(uint64(leg)+1))
}

func (r *route) positionAt(tick float64) (position [3]float32) {
	for i := range position {
		position[i] = float32(r.position.limit * r.coordinate(i, r.progress(tick)))
	}
	return position
}

// topSpeed returns the most that a coordinate of the position changes in a tick.
func (r *route) topSpeed() float64 { return 4 * r.position.limit * r.stride / r.legTicks }

func (r *route) at(tick float64) mover {
	progress := r.progress(tick)
	next := 2 // the position has the first three coordinates
	value := func(limit float64) float64 {
		next++
		return limit * r.coordinate(next, progress)
	}
	m := mover{
		Serial: r.serial, Position: r.positionAt(tick), Far: [3]float64{value(r.far.limit), value(r.far.limit), value(r.far.limit)},
		Ground:  [2]float32{float32(value(r.ground.limit)), float32(value(r.ground.limit))},
		Heading: float32(math.Remainder(value(10), 2*math.Pi)), Fuel: int32(value(100_000)),
	}
	// It turns about an axis of its own.
	sine, cosine := math.Sincos(value(5))
	height, bearing := r.coordinate(0, 0), math.Pi*r.coordinate(1, 0)
	level := sine * math.Sqrt(1-height*height)
	m.Facing = [4]float32{float32(level * math.Cos(bearing)), float32(level * math.Sin(bearing)), float32(sine * height), float32(cosine)}
	return m
}

// isNear reports whether two vectors are within some distance on each axis.
func isNear[F float32 | float64](a, b []F, distance float64) bool {
	for i := range a {
		if !(math.Abs(float64(a[i])-float64(b[i])) <= distance) {
			return false
		}
	}
	return true
}

// rounding returns how far a value may be from the true one, in a float with so many bits of fraction.
func (g grid) rounding(bits int) float64 {
	if g.precision == 0 {
		return 0
	}
	return g.precision/2 + math.Ldexp(g.limit, -bits)
}

// wrongField names a field that is further from the truth than its precision explains, or nothing.
func (m *motion) wrongField(got, want *mover) string {
	opposite := [4]float32{-want.Facing[0], -want.Facing[1], -want.Facing[2], -want.Facing[3]}
	facingError := math.Ldexp(2.5, -m.facingBits) // half a step in each of three components, and their sum in the fourth
	switch {
	case got.Serial != want.Serial || got.Fuel != want.Fuel:
		return "serial or fuel"
	case !isNear(got.Far[:], want.Far[:], m.far.rounding(51)):
		return "far"
	case !isNear(got.Position[:], want.Position[:], m.position.rounding(23)):
		return "position"
	case !isNear(got.Ground[:], want.Ground[:], m.ground.rounding(23)):
		return "ground"
	case !(math.Abs(math.Remainder(float64(got.Heading-want.Heading), 2*math.Pi)) <= math.Ldexp(math.Pi, -m.headingBits)+1e-6):
		return "heading"
	case !isNear(got.Facing[:], want.Facing[:], facingError) && !isNear(got.Facing[:], opposite[:], facingError):
		return "facing"
	}
	return ""
}

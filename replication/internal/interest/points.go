package interest

import (
	"math"
	"slices"
)

const (
	// leafPoints is the most points that are measured one by one.
	leafPoints = 8
	// maxSpatialDepth is the depth below which a box is split by count and not by position, so that no layout makes the tree deep.
	maxSpatialDepth = 48
)

// pointSet measures the distance to the nearest of some points. A client may have one viewpoint, or one for each unit of an army, so a
// large set is kept as a tree of bounding boxes. The zero value is empty.
type pointSet struct {
	points []Position
	boxes  []box // the root is first; there are none if the points are few
}

// box is the bounds of some consecutive points.
type box struct {
	low, high  Position
	first, end int32
	// second is the index of its second half, or 0 for a leaf. The first half is the next box.
	second int32
}

// set replaces the points with a copy of some others.
func (s *pointSet) set(points []Position) {
	s.points = append(s.points[:0], points...)
	s.boxes = s.boxes[:0]
	if len(points) > leafPoints {
		s.addBox(0, len(points), 0)
	}
}

// addBox adds the box of some consecutive points, and then its halves. It reorders those points.
func (s *pointSet) addBox(first, end, depth int) {
	points := s.points[first:end]
	b := box{low: points[0], high: points[0], first: int32(first), end: int32(end)}
	for i := range points {
		for axis, x := range &points[i] {
			if x < b.low[axis] {
				b.low[axis] = x
			} else if x > b.high[axis] {
				b.high[axis] = x
			}
		}
	}
	if b.low == b.high { // one point stands for them all
		b.end = b.first + 1
	}
	index := len(s.boxes)
	s.boxes = append(s.boxes, b)
	if b.end-b.first <= leafPoints {
		return
	}

	below := b.partition(points)
	if below == 0 || below == len(points) || depth >= maxSpatialDepth {
		below = len(points) / 2
	}
	s.addBox(first, first+below, depth+1)
	s.boxes[index].second = int32(len(s.boxes))
	s.addBox(first+below, end, depth+1)
}

// partition moves to the front the points that are below the middle of the box's longest side, and returns how many there are.
func (b *box) partition(points []Position) (below int) {
	longest := 0
	for axis := range b.low {
		if b.high[axis]-b.low[axis] > b.high[longest]-b.low[longest] {
			longest = axis
		}
	}
	middle := b.low[longest]/2 + b.high[longest]/2
	for i := range points {
		if points[i][longest] < middle {
			points[i], points[below] = points[below], points[i]
			below++
		}
	}
	return below
}

func (b *box) squaredDistance(p *Position) float64 {
	nearest := *p
	for axis, x := range p {
		if x < b.low[axis] {
			nearest[axis] = b.low[axis]
		} else if x > b.high[axis] {
			nearest[axis] = b.high[axis]
		}
	}
	return nearest.squaredDistance(p)
}

// anyWithin reports whether any of the points is within a radius of p.
func (s *pointSet) anyWithin(p *Position, radius float64) bool {
	reach := radius * radius
	if len(s.boxes) == 0 {
		return slices.ContainsFunc(s.points, func(point Position) bool { return point.squaredDistance(p) <= reach })
	}
	return s.searchBox(0, p, math.Nextafter(reach, math.Inf(1)), reach) <= reach
}

// nearest returns the square of the distance from p to the nearest point, or a limit if that is less.
func (s *pointSet) nearest(p *Position, limit float64) float64 {
	if len(s.boxes) == 0 {
		return nearestOf(s.points, p, limit)
	}
	return s.searchBox(0, p, limit, 0)
}

// searchBox is [pointSet.nearest] for the points in one box. It stops once it has found a square that is small enough.
func (s *pointSet) searchBox(index int32, p *Position, limit, enough float64) float64 {
	b := &s.boxes[index]
	if b.second == 0 {
		return nearestOf(s.points[b.first:b.end], p, limit)
	}
	near, far := index+1, b.second
	toNear, toFar := s.boxes[near].squaredDistance(p), s.boxes[far].squaredDistance(p)
	if toFar < toNear {
		near, far = far, near
		toNear, toFar = toFar, toNear
	}
	if toNear < limit {
		limit = s.searchBox(near, p, limit, enough)
	}
	if toFar < limit && limit > enough {
		limit = s.searchBox(far, p, limit, enough)
	}
	return limit
}

func nearestOf(points []Position, p *Position, limit float64) float64 {
	for i := range points {
		if d := points[i].squaredDistance(p); d < limit {
			limit = d
		}
	}
	return limit
}

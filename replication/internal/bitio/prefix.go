package bitio

// MaxSymbols is the size of the largest alphabet of a [Prefix].
const MaxSymbols = 67

// Prefix is a Huffman code for a small alphabet, in which a likely symbol is short and every symbol has a code.
type Prefix struct {
	codes [MaxSymbols]uint32 // each is a [Code]
	// children is the tree, whose nodes are numbered with the symbols first and the root last. It leaves out the symbols.
	children [MaxSymbols - 1][2]uint8
	symbols  uint8
}

// Build makes the code for symbols that are as likely as their weights. Those must be above 0, and add up to less than 196,418
// times the least. That is the 27th Fibonacci number, and keeps each code within 24 bits.
//
// It joins the two lightest nodes until one is left. Of equal weights, the node with the lower number goes first, and takes the
// clear bit.
func (p *Prefix) Build(weights []uint32) {
	count := len(weights)
	p.symbols = uint8(count)
	var nodeWeights [2*MaxSymbols - 1]uint32
	var sorted [MaxSymbols]uint8 // the symbols, lightest first
	for symbol, weight := range weights {
		nodeWeights[symbol] = weight
		at := symbol
		for ; at > 0 && weights[sorted[at-1]] > weight; at-- {
			sorted[at] = sorted[at-1]
		}
		sorted[at] = uint8(symbol)
	}

	root := 2*count - 2
	symbols, joined := sorted[:count], count // joined is the lightest joined node that has no parent yet
	for node := count; node <= root; node++ {
		for side := range 2 {
			child := uint8(joined)
			if len(symbols) > 0 && (joined == node || nodeWeights[symbols[0]] <= nodeWeights[joined]) {
				child, symbols = symbols[0], symbols[1:]
			} else {
				joined++
			}
			p.children[node-count][side] = child
			nodeWeights[node] += nodeWeights[child]
		}
	}

	var codes [2*MaxSymbols - 1]uint32
	for node := root; node >= count; node-- {
		for side, child := range p.children[node-count] {
			codes[child] = uint32(Code(codes[node]).Then(uint64(side), 1))
		}
	}
	copy(p.codes[:], codes[:count])
}

// Code returns a symbol's bits. The only symbol of an alphabet has none.
func (p *Prefix) Code(symbol uint) Code { return Code(p.codes[symbol]) }

// Symbol takes one symbol of a code.
func (r *Reader) Symbol(p *Prefix) uint {
	ahead := r.peek()
	count := uint(p.symbols)
	node := 2*count - 2
	for ; node >= count; r.at++ {
		node = uint(p.children[node-count][ahead%2])
		ahead /= 2
	}
	return node
}

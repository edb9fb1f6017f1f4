//go:build netcode_invariants

package invariant

// Enabled is whether the build has the tag.
const Enabled = true

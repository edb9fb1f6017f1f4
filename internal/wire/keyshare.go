package wire

import (
	"crypto/ecdh"
	"reflect"
	"runtime"
)

// keyShare is one side's X25519 private key. Package ecdh keeps a copy of the key on the heap, and makes another on the
// stack for each operation. It erases neither, so keyShare does. The zero value has no key.
type keyShare struct{ private *ecdh.PrivateKey }

// generate makes the private key from 32 random bytes, and returns the public key.
func (k *keyShare) generate(random *Key) []byte {
	leaveNothingOnTheStack(func() { k.private = must(ecdh.X25519().NewPrivateKey(random[:])) })
	return k.private.PublicKey().Bytes()
}

// agree returns the secret that is shared with the owner of a public key.
func (k *keyShare) agree(public []byte) (shared []byte, err error) {
	theirs := must(ecdh.X25519().NewPublicKey(public))
	leaveNothingOnTheStack(func() { shared, err = k.private.ECDH(theirs) })
	return shared, err
}

// wipe zeroes the private key, if there is one. It is the only slice in an [ecdh.PrivateKey].
func (k *keyShare) wipe() {
	if k.private == nil {
		return
	}
	fields := reflect.ValueOf(k.private).Elem()
	for i := range fields.NumField() {
		if field := fields.Field(i); field.Kind() == reflect.Slice {
			clear(field.Bytes())
		}
	}
	k.private = nil
}

// leaveNothingOnTheStack runs an operation, and zeroes the stack that it used. Zeroing that beforehand too makes the
// stack large enough. If it grew during the operation, Go would free the old one with the secret in it.
//
//go:noinline
func leaveNothingOnTheStack(operation func()) {
	zeroStack()
	operation()
	zeroStack()
}

//go:noinline
func zeroStack() {
	var below [8 << 10]byte // X25519 takes under 2 KB
	runtime.KeepAlive(&below)
}

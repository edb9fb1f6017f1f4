// Package soak is the simulator, and is only tests. They play whole games in virtual time, each drawn from a seed, on a network that
// misbehaves, and hold every peer to a model of what it should have. docs/simulator.md says what they play and check, and how to
// repeat a failure. games_test.go lists the kinds of game:
//
//   - The random game, in game_test.go, has one server and a schema that is drawn from the seed too.
//   - The village, in the files of that name, is a world that lasts while its players take turns to host it.
//   - The crowd, in the files of that name, has many players and thousands of moving records.
//   - The lockstep game, in lockstep_test.go, has clients that are sent only inputs.
package soak

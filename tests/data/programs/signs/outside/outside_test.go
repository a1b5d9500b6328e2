package outside

import (
	"testing"

	"example.com/signs"
)

func TestNegative(t *testing.T) {
	if signs.Sign(-3) != -1 {
		t.Fail()
	}
}

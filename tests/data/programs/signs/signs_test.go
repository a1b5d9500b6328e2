package signs

import "testing"

func TestSum(t *testing.T) {
	if Sum([]int{4, 5, 0}) != 2 {
		t.Fail()
	}
}

// Package signs has blocks that share lines, and a function literal.
package signs

func Sign(value int) int {
	if value < 0 {
		return -1
	} else if value > 0 {
		return 1
	}
	return 0
}

func Sum(
	values []int,
) (sum int) {
	if len(values) == 0 {
		return 0
	}
	add := func(value int) {
		sum += Sign(value)
	}
	for _, value := range values {
		add(value)
	}
	return sum
}

// Sums checksums on a labelled goroutine, and writes a CPU and an allocation profile.
package main

import (
	"context"
	"os"
	"runtime"
	"runtime/pprof"
)

var kept [][]byte

func mix(sum uint32, value byte) uint32 {
	return (sum*31 + uint32(value)) % 65521
}

//go:noinline
func checksum(block []byte) (sum uint32) {
	for round := 0; round < 100; round++ {
		for _, value := range block {
			sum = mix(sum, value)
		}
	}
	return sum
}

func work(context.Context) {
	for i := 0; i < 8; i++ {
		block := make([]byte, 1<<16)
		block[0] = byte(checksum(block))
		if i%4 == 0 {
			kept = append(kept, block)
		}
	}
}

func create(name string) *os.File {
	file, err := os.Create(name)
	if err != nil {
		panic(err)
	}
	return file
}

func main() {
	runtime.MemProfileRate = 1 << 14
	pprof.StartCPUProfile(create("sums-cpu.pb.gz"))
	pprof.Do(context.Background(), pprof.Labels("thread", "summer"), work)
	pprof.StopCPUProfile()
	runtime.GC()
	pprof.Lookup("allocs").WriteTo(create("sums-allocs.pb.gz"), 0)
}

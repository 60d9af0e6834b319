//go:build !amd64 || purego

package kernel

// These stand in for the assembly so that the callers compile. None is called.

func packWide(*Plane, int, *byte, int, byte, byte)                { panic("no wide code") }
func packFloorWide(*Plane, int, *byte, int, byte, *Letters)       { panic("no wide code") }
func advanceWide(*Block, *Block, int, *Snapshot, *Scratch) uint32 { panic("no wide code") }
func floodWide(*Block, *Block, *Scratch) Sides                    { panic("no wide code") }

func advanceTwoWide(*Block, *Block, *Block, *Block, int, *[2]Snapshot) (uint32, uint32) {
	panic("no wide code")
}

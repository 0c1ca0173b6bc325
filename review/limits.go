package review

import "fmt"

// Bytes is a size that prints as people say it.
type Bytes int64

// Units of Bytes.
const (
	KiB Bytes = 1 << 10
	MiB Bytes = 1 << 20
)

func (b Bytes) String() string {
	if b >= MiB {
		return fmt.Sprintf("%d MiB", b/MiB)
	}
	return fmt.Sprintf("%d KiB", b/KiB)
}

// The limits. Past one, Proofpin refuses at once with a message that names it.
const (
	MaxPendingNotes   = 200
	MaxComment        = 64 * KiB
	MaxSelectedText   = 256 * KiB
	MaxAnchor         = 2 * MiB
	MaxMarkdown       = 1 * MiB
	MaxQueuedMessages = 50
	MaxImage          = 20 * MiB
	MaxMegapixels     = 40
	MaxUploads        = 100 * MiB // all the files of one Send
	MaxTitle          = 200
)

// CheckSize refuses size if it is past limit, with the error named key.
func CheckSize(size int, limit Bytes, key string) error {
	if Bytes(size) > limit {
		return Fail(TooLarge, key, "Limit", limit)
	}
	return nil
}

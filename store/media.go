package store

import (
	"io"
	"time"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store/db"
)

const (
	mediaPiece = 256 << 10
	// abandonedAfter is when media that never finished arriving, as after a crash, is deleted.
	abandonedAfter = 24 * time.Hour
)

// BeginMedia makes room for media that belongs to nothing until KeepMedia.
func (t *Tx) BeginMedia(id string) error {
	return t.q.BeginMedia(t.ctx, id, t.Now.UnixMilli())
}

// AppendMedia stores the bytes that start at an offset.
func (t *Tx) AppendMedia(id string, start int64, bytes []byte) error {
	for at := 0; at < len(bytes); at += mediaPiece {
		if err := t.q.AddMediaPiece(t.ctx, id, start+int64(at), bytes[at:min(at+mediaPiece, len(bytes))]); err != nil {
			return err
		}
	}
	return nil
}

// KeepMedia gives complete media to a source or to a note, with which it is deleted.
func (t *Tx) KeepMedia(media review.Media, sourceID, noteID string) error {
	return t.q.KeepMedia(t.ctx, db.KeepMediaParams{
		ID: media.ID, SourceID: nullable(sourceID), NoteID: nullable(noteID), Type: media.Type, Size: media.Size, Digest: media.Digest,
	})
}

// DropUnkeptMedia deletes media unless it was kept, and any that was abandoned.
func (t *Tx) DropUnkeptMedia(id string) error {
	return t.q.DropUnkeptMedia(t.ctx, id, t.Now.Add(-abandonedAfter).UnixMilli())
}

func mediaOf(row db.Medium, err error) (review.Media, error) {
	return review.Media{ID: row.ID, Type: row.Type, Size: row.Size, Digest: row.Digest}, orMissing(err, review.ErrMediaMissing)
}

// MediaOfSource returns the recording or video that a source plays.
func (r Reader) MediaOfSource(sourceID string) (review.Media, error) {
	return mediaOf(r.q.MediaOfSource(r.ctx, nullable(sourceID)))
}

// MediaOfNote returns the clip that is kept with a note.
func (r Reader) MediaOfNote(noteID string) (review.Media, error) {
	return mediaOf(r.q.MediaOfNote(r.ctx, nullable(noteID)))
}

// NoteOfClip returns the ID of the note whose moment is in a clip.
func (r Reader) NoteOfClip(taskID, clip string) (string, error) {
	id, err := r.q.NoteOfClip(r.ctx, taskID, clip)
	return id, orMissing(err, review.ErrNoteMissing)
}

// MediaBytes reads media a piece at a time.
func (r Reader) MediaBytes(media review.Media) io.ReadSeeker {
	return io.NewSectionReader(&pieceReader{from: r, id: media.ID}, 0, media.Size)
}

// pieceReader remembers its last piece, because reads are far smaller than pieces.
type pieceReader struct {
	from  Reader
	id    string
	piece db.MediaPieceRow
}

func (p *pieceReader) ReadAt(into []byte, offset int64) (n int, err error) {
	for n < len(into) {
		at := offset + int64(n)
		if at < p.piece.Start || at >= p.piece.Start+int64(len(p.piece.Bytes)) {
			if p.piece, err = p.from.q.MediaPiece(p.from.ctx, p.id, at); err != nil {
				return n, orMissing(err, review.ErrMediaMissing)
			}
			if at >= p.piece.Start+int64(len(p.piece.Bytes)) {
				return n, io.EOF
			}
		}
		n += copy(into[n:], p.piece.Bytes[at-p.piece.Start:])
	}
	return n, nil
}

// All that a capture needs. Each entry that shares any of it imports the whole, so that the bundler makes one chunk,
// which compresses far better than a dozen small ones.
import "./picker/index.js";
import "./proof/baseline.js";

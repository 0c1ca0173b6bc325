"use client";

import { useEffect, useState } from "react";

export function Counter() {
  const [count, setCount] = useState(0);
  const [hydrated, setHydrated] = useState(false);
  useEffect(() => setHydrated(true), []);
  return (
    <button type="button" disabled={!hydrated} onClick={() => setCount(count + 1)}>
      Visits: {count}
    </button>
  );
}

import { cookies } from "next/headers";
import Link from "next/link";
import { Suspense } from "react";
import { Counter } from "./counter.jsx";

async function sign(form) {
  "use server";
  (await cookies()).set("guest", form.get("name"));
}

// The test decides when this part of the page arrives.
async function News() {
  const response = await fetch(process.env.NEWS_URL, { cache: "no-store" });
  return <p>{await response.text()}</p>;
}

export default async function Home() {
  const guest = (await cookies()).get("guest")?.value ?? "nobody";
  return (
    <main>
      <h1>Signed by {guest}</h1>
      <form action={sign}>
        <input name="name" aria-label="Name" />
        <button type="submit">Sign</button>
      </form>
      <Counter />
      <Link href="/about">About</Link>
      <Suspense fallback={<p>Waiting for news</p>}>
        <News />
      </Suspense>
    </main>
  );
}

export default function About() {
  return <h1>About the guestbook</h1>;
}

document.querySelector(".save").onclick = () => {
  const toast = Object.assign(document.createElement("div"), { className: "toast", role: "status" });
  toast.dataset.testid = "toast";
  toast.append(Object.assign(new Image(24, 24), { src: "tick.svg", alt: "" }), "Ticket saved");
  document.body.append(toast);
  setTimeout(() => toast.remove(), 1000);
};

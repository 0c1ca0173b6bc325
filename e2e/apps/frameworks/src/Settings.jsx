import * as Dialog from "@radix-ui/react-dialog";

export function Settings() {
  return (
    <Dialog.Root>
      <Dialog.Trigger className="settings">Settings</Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay style={{ position: "fixed", inset: 0, background: "#0006" }} />
        <Dialog.Content style={{ position: "fixed", top: 120, left: 120, padding: 24, background: "#fff" }}>
          <Dialog.Title>Your shop</Dialog.Title>
          <Dialog.Description>Name it.</Dialog.Description>
          <input aria-label="Name" />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

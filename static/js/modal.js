/**
 * Shows a dialog over everything, until it is closed. The browser then gives the focus back.
 * @param {HTMLDialogElement} dialog
 * @returns {Promise<string>} The value of the button that closed it.
 */
export function showModal(dialog) {
  // A menu closes when the focus leaves it, and an item of a closed one cannot take the focus back.
  /** @type {HTMLElement | undefined | null} */
  const menu = document.activeElement?.closest("details.menu")?.querySelector("summary");
  menu?.focus();
  // Keys in it are not for the viewer or the player behind.
  dialog.onkeydown = (event) => event.stopPropagation();
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
}

const SECRET_NAME =
  /token|secret|passw|pwd|credential|signature|session|auth(?!or(?!iz))|jwt|csrf|xsrf|nonce|bearer|api.?key|(^|[^a-z])(key|sig|sid|code|otp|pass)$/i;
// A JSON Web Token, or a long run of letters and digits.
const SECRET_VALUE = /^eyJ[\w-]+\.|^(?=.*\d)(?=.*[a-z])[\w%+/=]{32,}$/i;

export const HIDDEN = "[hidden]";

/** @param {string} name */
export const isSecretName = (name) => SECRET_NAME.test(name);

/**
 * Hides the password and the secret-looking query values of each address in a text.
 * @param {string} text
 * @returns {string}
 */
export const withoutSecrets = (text) =>
  text
    .replace(/(\/\/[^\s/:@]*:)[^\s/@]+@/g, `$1${HIDDEN}@`)
    .replace(/([?&#;])([\w.%[\]-]+)=([^\s&#?"'<>)]+)/g, (pair, lead, name, value) => {
      // An address inside an address is escaped, and so are its own secrets.
      const inner = value.replace(/%(3f|26|3d|23)/gi, (/** @type {string} */ code) => decodeURIComponent(code));
      const secret =
        isSecretName(name) || SECRET_VALUE.test(value) || (inner !== value && withoutSecrets(inner) !== inner);
      return secret ? `${lead}${name}=${HIDDEN}` : pair;
    });

/**
 * A password field stays one while a "show password" button has turned it into a text field.
 * @param {Element} element
 */
export const isSecretField = (element) =>
  element.matches(
    `input:is([type=password i],[type=hidden i],[autocomplete*=password i],[autocomplete*=one-time-code i],
    [autocomplete*=cc- i],[name*=passw i],[id*=passw i])`,
  );

/**
 * The value that a field shows as text, unless it is a secret.
 * @param {Element} field
 */
export function shownValue(field) {
  const { value, type } = /** @type {HTMLInputElement} */ (field);
  return isSecretField(field) || /^(checkbox|radio|file)$/.test(type) ? "" : value;
}

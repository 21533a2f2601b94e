// The ciphers, languages, alphabets and examples that the library has.

export const choices = await (await fetch("/api/choices")).json();

export const cipherNamed = (name) => choices.ciphers.find((cipher) => cipher.name === name);

export const byId = <T extends HTMLElement | null = HTMLElement>(id: string): T =>
  document.getElementById(id) as T;

/** All text enters the page through textContent, so a file's name is never markup. */
export function element(tag: string, className: string, text = ''): HTMLElement {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** Controls are shown as marks, so that a name cannot reorder or hide its own letters. */
export const nameOf = ({ name }: File): HTMLElement =>
  element('bdi', 'name', name.replace(/[\p{Cc}\p{Bidi_Control}]/gu, '\ufffd'));

export function offerDownload(link: HTMLAnchorElement, content: BlobPart): void {
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(new Blob([content]));
  link.hidden = false;
}

/** Lets the page draw. */
export const pause = (): Promise<void> => new Promise((done) => setTimeout(done));

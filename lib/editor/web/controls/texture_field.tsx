// The picture on each particle: picked from the project, dropped, or named.
import { ImageOff, Upload } from "lucide-preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import type { Picture } from "../protocol";
import { change, type Editing } from "./editing";
import { consume } from "./gestures";
import { isMembers, textOf } from "./values";
import { complaints, type FieldProps, Popover, surroundings, useTyping } from "./widgets";

const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

function Gallery({ editing, current, onPick }: {
  editing: Editing; current: string; onPick: (picture: Picture) => void;
}) {
  const [pictures, setPictures] = useState<Picture[]>([]);
  const [status, setStatus] = useState("Looking for images…");
  const [filter, setFilter] = useState("");
  useEffect(() => {
    editing.pictures().then((found) => {
      setPictures(found);
      setStatus("No such image.");
    }, (error) => setStatus(messageOf(error)));
  }, [editing]);
  const shown = pictures.filter(({ name }) => name.toLowerCase().includes(filter.toLowerCase()));
  return (
    <div class="texture-gallery">
      <input type="search" aria-label="Find an image" placeholder="Find an image" value={filter}
        onInput={(event) => setFilter(event.currentTarget.value)} />
      <div>
        {shown.length === 0 && <p class="quiet">{status}</p>}
        {[false, true].map((stock) => shown.some((picture) => picture.stock === stock) && (
          <section key={stock}>
            <h3 class="heading">{stock ? "Stock" : "In the project"}</h3>
            <div class="control-tiles">
              {shown.filter((picture) => picture.stock === stock).map((picture) => (
                <button key={picture.name} title={picture.name} aria-pressed={!stock && picture.name === current}
                  onClick={() => onPick(picture)}>
                  <img class="texture-image" src={picture.address} alt="" loading="lazy" />
                  <span class="cut">{picture.name.split("/").at(-1)}</span>
                </button>
              ))}
            </div>
          </section>
        ))}
      </div>
    </div>
  );
}

export function TextureField({ control, label, value, onChange }: FieldProps) {
  const { editing, texture } = useContext(surroundings)!;
  const complain = useContext(complaints);
  const browser = useRef<HTMLInputElement>(null);
  const [isOver, setOver] = useState(false);
  const name = textOf(isMembers(value) ? value.file : value);
  const isKey = typeof value === "string" && name !== "";
  const spell = (text: string, asKey: boolean) => (control.keys === null && (asKey || !text) ? text : { file: text });
  // A name that is typed may be of no file, so an embedded image stays.
  const typing = useTyping(name, (text) =>
    change(editing, { ...control, clears: [] }, spell(text, isKey || !/\.\w+$/.test(text))));
  const place = (source: File | Picture | undefined) => {
    if (!source || control.locked) return;
    complain("");
    editing.placePicture(source).then((file) => onChange({ file }), (error) => complain(messageOf(error)));
  };
  const hover = (event: DragEvent) => {
    consume(event);
    setOver(event.type === "dragover");
  };
  return (
    <>
      <div class="control-cell"><input {...typing} aria-label={label} placeholder="None" /></div>
      <div class="control-wide texture-drop" role="group" aria-label={`${label} image`} data-over={isOver}
        onDragOver={hover} onDragLeave={hover}
        onDrop={(event) => { hover(event); place(event.dataTransfer?.files[0]); }}>
        {texture ? <img class="texture-image" src={texture} alt={name} /> : <i class="texture-image"><ImageOff /></i>}
        <div>
          <div class="line">
            <Popover label={`Choose ${label}`} look="" face="Choose…">
              {(close) => (
                <Gallery editing={editing} current={name} onPick={(picture) => {
                  close();
                  if (picture.stock) place(picture);
                  else onChange({ file: picture.name });
                }} />
              )}
            </Popover>
            <button onClick={() => browser.current?.click()}><Upload />Browse…</button>
          </div>
          <span class="quiet">{isKey ? "A key in the game's atlas" : "or drop an image here"}</span>
        </div>
        <input ref={browser} type="file" accept="image/*" hidden aria-label={`${label} file`} onChange={(event) => {
          place(event.currentTarget.files?.[0]);
          event.currentTarget.value = "";
        }} />
      </div>
    </>
  );
}

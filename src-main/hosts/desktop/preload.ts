import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { DesktopBridge, MenuCommand } from './bridge.ts';
import { CHANNEL } from './channels.ts';

let finishWriting = (): Promise<void> => Promise.resolve();

ipcRenderer.on(CHANNEL.closing, () => {
  void finishWriting().finally(() => ipcRenderer.send(CHANNEL.readyToClose));
});

const bridge: DesktopBridge = {
  chooseToOpen: (request) => ipcRenderer.invoke(CHANNEL.chooseToOpen, request),
  chooseToSave: (request) => ipcRenderer.invoke(CHANNEL.chooseToSave, request),
  printToPdf: (request) => ipcRenderer.invoke(CHANNEL.printToPdf, request),
  pathOf: (file) => webUtils.getPathForFile(file),
  onMenuCommand(listener) {
    ipcRenderer.on(CHANNEL.command, (_event, command: MenuCommand) => listener(command));
    ipcRenderer.send(CHANNEL.listening);
  },
  onBeforeQuit(finish) {
    finishWriting = finish;
  },
};

contextBridge.exposeInMainWorld('knowableDesktop', bridge);

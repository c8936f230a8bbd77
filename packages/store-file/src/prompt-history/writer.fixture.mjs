import { NodePromptHistory } from '@holdfast/store-file';

const [path, name] = process.argv.slice(2);
const history = new NodePromptHistory(path);

for (let at = 0; at < 200; at += 1) await history.append({ text: `${name} ${at}`, at, cwd: name });

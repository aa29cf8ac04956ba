// Writes a shop's customers and two months of orders to exports/, as untidily as a spreadsheet would.
import { mkdirSync, writeFileSync } from 'node:fs';
import { seeded } from '../random.mjs';

const { below, pick } = seeded(7);
const NAMES = ['Ada Byron', 'Okafor, Ben', 'Zoë Müller', 'Dev "DJ" Rao', "Erin O'Neil", 'Fox, Hart & Co.'];
const CUSTOMERS = 40;

const anyCase = (text) => pick([text, text.toUpperCase(), text.toLowerCase(), ` ${text} `]);
const email = (number) => anyCase(`Buyer${number}@Example.com`);
const quoted = (field) => (/[",\n]/.test(field) ? `"${field.replaceAll('"', '""')}"` : field);

function writeExport(name, header, rows) {
  const lines = rows.flatMap((row) => {
    const line = row.map(quoted).join(',');
    return below(10) > 0 ? [line] : [line, pick(['', ','.repeat(row.length - 1), line])];
  });
  writeFileSync(`exports/${name}.csv`, `\uFEFF${[header, ...lines].join('\r\n')}\r\n`);
}

function order(month, id) {
  const day = `${1 + below(28)}`.padStart(2, '0');
  const spellings = [`2024-0${month}-${day}`, `${day}/0${month}/2024`, `${['Jan', 'Feb'][month - 1]} ${+day}, 2024`];
  const amount = (below(300000) / 100).toLocaleString('en-US', { minimumFractionDigits: 2 });
  return [
    `${id}`,
    email(below(CUSTOMERS + 2)), // two buyers are not among the customers
    below(30) > 0 ? pick(spellings) : 'soon',
    below(30) > 0 ? pick([amount, `$${amount}`]) : 'n/a',
    pick(['', '', 'gift, wrapped', 'ring twice\nthen wait']),
  ];
}

mkdirSync('exports', { recursive: true });
const customer = (_, number) => [email(number), pick(NAMES), anyCase(pick(['De', 'Fr', 'Ng']))];
writeExport('customers', 'E-mail,Name,Country', Array.from({ length: CUSTOMERS }, customer));
for (const month of [1, 2]) {
  const orders = Array.from({ length: 150 }, (_, index) => order(month, month * 1000 + index));
  writeExport(`orders-2024-0${month}`, 'Order,E-mail,Date,Amount,Note', orders);
}

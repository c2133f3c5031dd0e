/** Model-written sentences on many topics, in which a unit's key is looked for. */
export const SAMPLE = `
The ferry from Piraeus reaches the island of Naxos in about five hours.
Ghana's government sits in Accra, on the Gulf of Guinea.
She grew up in a village near the town of Arusha, in northern Tanzania.
The road runs from Kampala to the port of Mombasa, on the Indian Ocean.
Ethiopia is governed from the highland city of Addis Ababa.
Lions and zebras roam the plains of the Serengeti and the Maasai Mara.
Nigeria's largest city is Lagos, though its capital is Abuja.
He was arrested in South Africa and held on Robben Island for eighteen years.
The Nile flows north through Sudan and Egypt to the Mediterranean Sea.
Traders crossed the Sahara from Morocco to the markets of Timbuktu.
In Senegal most children are taught in French but speak Wolof at home.
The languages of East Africa include Swahili, Amharic and Somali.
Genghis Khan united the tribes of the steppe and rode west to Samarkand.
The train leaves Beijing at dawn and crosses the Gobi Desert.
Kazakhstan moved its capital from Almaty to the city of Astana.
Pilgrims gather at the holy city of Varanasi, on the banks of the Ganges.
The Indian state of Rajasthan lies along the border with Pakistan.
Japan's emperors lived for a thousand years in Kyoto.
Most of the world's durians are grown in Thailand and Malaysia.
We flew from Seoul to Hanoi, and then took a bus to Laos.
The Indonesian island of Java is home to the capital, Jakarta.
Climbers set out from Kathmandu for the foot of Mount Everest.
The ruins of Persepolis stand near the Iranian city of Shiraz.
Oil made Saudi Arabia rich, and Riyadh grew quickly.
The Bosphorus divides Istanbul between Europe and Asia.
The president of France lives in the Elysee Palace in Paris.
Mozart was born in Salzburg and died in Vienna in 1791.
The wall that divided Berlin came down in November 1989.
Tourists fill the canals of Venice and the galleries of Florence.
The Spanish city of Seville is known for oranges and flamenco.
Norway, Sweden and Denmark together make up Scandinavia.
The Danube passes through Budapest on its way to the Black Sea.
Tolstoy wrote War and Peace on his estate south of Moscow.
Poland's kings were crowned in the cathedral at Krakow.
The University of Edinburgh was founded in 1583.
Whiskey has been distilled in Ireland since the Middle Ages.
In Switzerland people speak German, French, Italian and Romansh.
The people of Angola and Mozambique speak Portuguese.
Ships from Lisbon reached the coast of Brazil in 1500.
Every February the carnival fills the streets of Rio de Janeiro.
The Incas ruled Peru from the mountain city of Cusco.
Argentina exports beef and wheat through Buenos Aires.
Mexico was a colony of Spain for three hundred years.
The novel was translated from the original Spanish into English.
His first language is Arabic, and he also reads Hebrew.
The national language of the Netherlands is Dutch.
Mandarin is spoken by more people than any other language.
The state capital of Texas is Austin, not Houston.
They drove from Chicago to Los Angeles along Route 66.
The Golden Gate Bridge links San Francisco to Marin County.
Canada's parliament meets in Ottawa, in the province of Ontario.
The Great Barrier Reef lies off the coast of Queensland, Australia.
Wellington is the windy capital of New Zealand.
The currency of the United Kingdom is the pound sterling.
Prices in Tokyo are given in yen, and those in Delhi in rupees.
The theory of relativity was worked out by Albert Einstein.
Charles Darwin sailed around the world on the Beagle.
Hamlet and Macbeth are tragedies by William Shakespeare.
Pride and Prejudice is the best loved novel of Jane Austen.
The Mona Lisa was painted by Leonardo da Vinci.
Abraham Lincoln was the sixteenth president of the United States.
Napoleon was defeated at the Battle of Waterloo in 1815.
Queen Victoria was married to Prince Albert.
Ada Lovelace was an English mathematician and writer.
Louis Armstrong played the trumpet, and Yo-Yo Ma plays the cello.
Beethoven composed nine symphonies and five piano concertos.
The Beatles began as a rock band in Liverpool.
Serena Williams won twenty-three major titles in tennis.
Pele is often called the greatest player in the history of football.
Michael Jordan played basketball for the Chicago Bulls.
The film was directed by Steven Spielberg and released in 1993.
Bill Gates and Paul Allen founded Microsoft in 1975.
The iPhone is made by Apple, and the Galaxy by Samsung.
Toyota and Honda are the largest makers of cars in Japan.
The search engine Google is owned by a company named Alphabet.
Amazon has its headquarters in Seattle, Washington.
Shares in the bank fell by 4 percent on Tuesday.
The central bank raised interest rates to slow inflation.
The firm employs about 12,000 people in thirty countries.
Water is made of two atoms of hydrogen and one of oxygen.
Table salt is sodium chloride, which is written NaCl.
In the periodic table, iron has the symbol Fe and atomic number 26.
Jewellers mix silver (Ag) with a little copper (Cu) to harden it.
Miners rushed to California when gold was found there.
Carbon dioxide, or CO2, traps heat in the atmosphere.
The largest planet in the solar system is Jupiter.
Light from the Sun takes eight minutes to reach the Earth.
Force is measured in newtons, and energy in joules.
Plants turn sunlight into sugar by a process called photosynthesis.
The heart pumps blood through the arteries and veins.
Genes are stretches of DNA that code for proteins.
Malaria is spread by the bite of a mosquito.
The doctor prescribed antibiotics for the infection.
A young cat is called a kitten, and a young dog a puppy.
The blue whale is the largest animal that has ever lived.
Bees collect nectar from flowers and turn it into honey.
The opposite of tall is short, and the opposite of wet is dry.
The days were hot, but the nights were bitterly cold.
Roses are red, the sky is blue, and the grass is green.
Monday comes before Tuesday, and March comes before April.
Two plus two equals four, and three times five is fifteen.
Count with me: one, two, three, four, five, six.
The area of a circle is pi times the square of its radius.
Let x be a real number such that x > 0.
A prime number has no divisors other than 1 and itself.
def area(width, height): return width * height
for (int i = 0; i < count; i++) total += values[i];
import numpy as np; data = np.zeros((3, 4))
SELECT name FROM users WHERE age > 18 ORDER BY name;
The Python programming language was created by Guido van Rossum.
Visit https://www.example.org/help for more information.
Chop the onions and fry them gently in olive oil.
Pizza comes from Naples, and sushi from Japan.
Bake the bread at 220 degrees for half an hour.
Would you like tea or coffee with your breakfast?
"Where are you going?" she asked. "Home," he said.
Once upon a time there lived a king who had three daughters.
He opened the door slowly and peered into the dark.
I am sorry that I could not come to your party.
Thank you very much for your kind letter.
Dear Mr. Hughes, we regret to inform you that the post is filled.
Dr. Patel and Professor Nakamura wrote the report together.
My sister's husband is a teacher at the local school.
The children laughed, but their mother was not amused.
It rained all day, so the match was cancelled.
The judge ruled that the contract was not valid.
Voters will choose a new prime minister in the spring.
The army laid siege to the fortress for six months.
The Second World War ended in 1945.
The Roman Empire was ruled by Augustus and then by Tiberius.
Muslims fast during the month of Ramadan.
The Buddha taught that suffering comes from desire.
Zeus was the king of the gods in Greek mythology.
The word "piano" comes from the Italian for "soft".
The World Health Organization (WHO) is based in Geneva.
The museum opens at 9:30 and closes at 17:00.
The bridge is 450 metres long and cost $20 million.
However, the results of the second study were less clear.
For example, a hammer is a tool, and a violin is an instrument.
Je ne sais pas pourquoi il est parti.
Der Zug nach Hamburg hat zehn Minuten Verspätung.
La casa de mi abuela tiene un jardín muy grande.
`
  .trim()
  .split("\n");

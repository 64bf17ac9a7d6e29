local people = require("lib.people")
local strain = require("lib.strain")

---@type Procedure
return {
  about = "One day's fatigue saves, for everyone aboard.",
  step = true,
  inputs = {
    { name = "day", type = "integer", min = 1, about = "Which day of the jump it is.", default = 1 },
    { name = "days_ahead", type = "number", min = 0, about = "How far from now the day ends.", default = 1 },
  },
  run = function(input)
    local week_begins = (input.day - 1) % data.courses.week == 0
    for _, person in ipairs(people.aboard()) do
      if not person.passage or data.prices.wages[person.passage] then
        strain.save(person, settings.watches_per_day)
      elseif week_begins and person.passage ~= data.prices.frozen then
        strain.save(person, 1)
      end
    end
    strain.wear_off(input.days_ahead)
  end,
}

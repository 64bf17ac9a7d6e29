---@type Procedure
return {
  about = "Start a recurring bill, or income, of your own.",
  inputs = {
    { name = "name", type = "text", about = "Using a name again replaces that bill." },
    { name = "amount", type = "money", min = 0 },
    { name = "every", type = "duration", about = "Such as month, week or 10 days.", default = "1 month" },
    { name = "first", type = "date", about = "When it first falls due; else one period from now.", optional = true },
    { name = "income", type = "boolean", about = "Whether the ship is paid, rather than pays.", default = false },
  },
  run = function(input)
    local charge = { amount = input.amount, ["for"] = input.name }
    bills.start(input.name, input.every, input.income and "earn" or "pay", charge)
    if input.first then
      bills.move(input.name, input.first)
    end
    log.say("%s: %s every %s.", input.name, ledger.show(input.amount), time.describe(input.every))
  end,
}

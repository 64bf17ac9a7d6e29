--- A figure's name, whatever its letter case, and with spaces or underscores.
---@param typed string
---@return string
local function plain(typed)
  return (string.gsub(string.lower(typed), "[ -]", "_"))
end

---@param value any
---@return string
local function in_words(value)
  if value == nil then
    return "cleared"
  end
  return type(value) == "userdata" and time.date(value) or tostring(value)
end

---@param figure string
---@param typed string
local function correct_state(figure, typed)
  local change = run.correct(figure, typed)
  local is_worth_telling = change.old ~= nil and type(change.old) ~= "table"
  local before = is_worth_telling and "; it was " .. in_words(change.old) or ""
  log.say("%s is now %s%s.", change.figure, in_words(change.new), before)
end

---@param typed string
local function correct_date(typed)
  local before = time.date()
  time.set_date(time.parse(typed))
  log.say("It is now %s, and not %s. Bills, and the dates that the rules remember, move with it.", time.date(), before)
end

---@type Procedure
return {
  about = "Set any figure to what it should be.",
  inputs = {
    {
      name = "figure",
      type = "text",
      about = "cash or another store, date, place, due.BILL, or state such as hits.sensors.",
    },
    { name = "to", type = "text", about = "Its right value; none clears it." },
    { name = "why", type = "text", default = "correction" },
  },
  run = function(input)
    local figure = plain(input.figure)
    if string.match(input.to, "^%+%d") or string.match(input.to, "^%+%a+%d") then
      run.refuse("`correct` sets a figure, and does not add to it", "give what it should be, with no `+`")
    elseif figure == "date" then
      return correct_date(input.to)
    elseif figure == "place" then
      return run.step("move", { to = input.to })
    elseif string.sub(figure, 1, 4) == "due." then
      local bill, date = string.sub(input.figure, 5), time.parse(input.to)
      bills.move(bill, date)
      return log.say("%s next falls due on %s.", bill, time.date(date))
    end
    for _, unit in ipairs(ledger.units()) do
      if plain(unit) == figure then
        local amount = plain(input.to) == "none" and 0 or ledger.parse(input.to, unit)
        ledger.transfer("equity:corrections", "assets:" .. unit, amount - ledger.balance(unit), input.why, unit)
        return
      end
    end
    for _, name in ipairs(run.remembered()) do
      if plain(name) == string.match(figure, "[^.]*") then
        return correct_state(input.figure, input.to)
      end
    end
    local figures = table.concat(ledger.units(), ", ") .. ", date, due.BILL, " .. table.concat(run.remembered(), ", ")
    run.refuse("there is no figure `" .. input.figure .. "`", "choose from " .. figures)
  end,
}

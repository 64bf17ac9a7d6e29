--- Words as the value that they stand for.
---@param typed string
---@return any
local function value_of(typed)
  local word = string.lower(typed)
  if word == "true" or word == "false" then
    return word == "true"
  elseif word == "none" then
    return nil
  end
  return tonumber((string.gsub(typed, ",(%d%d%d)", "%1"))) or typed
end

--- Sets what a dotted path such as `hits.sensors` leads to in `state`.
---@param figure string
---@param typed string
local function correct_state(figure, typed)
  local holder, key = state, nil
  for word in string.gmatch(figure, "[^.]+") do
    if key then
      if type(holder[key]) ~= "table" then
        run.refuse(string.format("`%s` has no part called `%s`", key, word), "`status --json` shows the state")
      end
      holder = holder[key]
    end
    key = holder ~= state and #holder > 0 and tonumber(word) or word
  end
  local old, new = holder[key], value_of(typed)
  if type(old) == "userdata" then
    new = time.stamp(time.parse(typed))
  elseif type(old) == "string" and new ~= nil then
    new = typed
  elseif old ~= nil and new ~= nil and type(old) ~= type(new) then
    run.refuse(
      string.format("`%s` is a %s, and `%s` is not", figure, type(old), typed),
      "`status --json` shows the state"
    )
  end
  if new == nil and type(key) == "number" then
    table.remove(holder, key)
  else
    holder[key] = new
  end
  log.say("%s is now %s%s.", figure, typed, type(old) == "number" and "; it was " .. old or "")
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
    local figure = input.figure
    if figure == "date" then
      local seconds = time.parse(input.to) - time.now()
      time.pass(seconds, "seconds", "correction", "outside")
      bills.postpone(seconds)
      return log.say("Bills move with the date, so none is charged or skipped.")
    elseif figure == "place" then
      return run.step("move", { to = input.to })
    elseif string.sub(figure, 1, 4) == "due." then
      bills.move(string.sub(figure, 5), time.parse(input.to))
      return log.say("%s next falls due on %s.", string.sub(figure, 5), input.to)
    end
    for _, unit in ipairs(ledger.units()) do
      if unit == figure then
        local change = ledger.parse(input.to, unit) - ledger.balance(unit)
        ledger.transfer("equity:corrections", "assets:" .. unit, change, input.why, unit)
        return
      end
    end
    for _, name in ipairs(run.remembered()) do
      if name == string.match(figure, "[^.]*") then
        return correct_state(figure, input.to)
      end
    end
    local figures = table.concat(ledger.units(), ", ") .. ", date, due.BILL, " .. table.concat(run.remembered(), ", ")
    run.refuse("there is no figure `" .. figure .. "`", "choose from " .. figures)
  end,
}

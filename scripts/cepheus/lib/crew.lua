-- Posts and pay.
local crew = {}

--- Everyone who holds a post.
---@param post string
---@return table[]
function crew.holding(post)
  local holders = {}
  for _, person in ipairs(ship.crew) do
    for _, held in ipairs(person.posts) do
      if held == post then
        table.insert(holders, person)
      end
    end
  end
  return holders
end

---@param post string
---@return boolean
function crew.has(post)
  return #crew.holding(post) > 0
end

---@param person table
---@return number
function crew.wage(person)
  local wage = 0
  for _, post in ipairs(person.posts) do
    wage = math.max(wage, data.wages[post] or 0)
  end
  return person.pay or (person.profit_share > 0 and 0 or wage)
end

--- A month's pay, with that of anyone who has worked their passage long enough to count as hired.
---@return number
function crew.wages()
  local total = 0
  for _, person in ipairs(ship.crew) do
    total = total + crew.wage(person)
  end
  for _, hand in pairs(state.hands) do
    if state.jumps - hand.since > data.trade.working_jumps then
      total = total + data.wages[hand.post]
    end
  end
  return total
end

--- The crew, and those who work their passage and bunk with them.
---@return integer
function crew.count()
  local count = #ship.crew
  for _ in pairs(state.hands) do
    count = count + 1
  end
  return count
end

--- Warns of posts that the ship should have filled.
function crew.muster()
  for _, post in ipairs({ "pilot", "navigator", "engineer" }) do
    if not crew.has(post) then
      log.warn("Nobody holds the post of %s.", post)
    end
  end
  if not crew.has("medic") then
    log.warn("The ship has no medic, and should have some medical cover.")
  end
  if ship.turrets + ship.bays > 0 and not crew.has("gunner") then
    log.warn("The ship is armed, and has no gunner.")
  end
end

return crew

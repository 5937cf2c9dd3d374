//! A whole module: the shared context and the bodies, which threads can work on apart.

use crate::{Attr, AttrPosition, Body, Context, Func, GlobalId, Report, Table, parallel};

/// A module of LLVM IR. Every id means the same in a clone as in the original.
#[derive(Clone, Default)]
pub struct Module {
    cx: Context,
    bodies: Table<GlobalId, Option<Box<Body>>>,
}

impl Module {
    /// An empty module.
    pub fn new() -> Self {
        Self::default()
    }

    /// Everything but the bodies.
    #[inline]
    pub fn context(&self) -> &Context {
        &self.cx
    }

    /// Everything but the bodies, for editing.
    pub fn context_mut(&mut self) -> &mut Context {
        &mut self.cx
    }

    /// Defines the function that `body` was made for, in place of any body that it had.
    ///
    /// # Panics
    /// If that global is no function.
    pub fn set_body(&mut self, body: impl Into<Box<Body>>) {
        let body = body.into();
        let id = body.function();
        self.cx.global_mut(id).as_function_mut().expect("a body belongs to a function").has_body = true;
        *self.bodies.entry(id) = Some(body);
    }

    /// Turns a definition into a declaration, and returns what it had.
    pub fn take_body(&mut self, function: GlobalId) -> Option<Body> {
        self.cx.global_mut(function).as_function_mut()?.has_body = false;
        self.bodies.entry(function).take().map(|body| *body)
    }

    /// Takes a global out of the module. Nothing but metadata may use it any more.
    pub fn remove_global(&mut self, id: GlobalId) {
        self.take_body(id);
        self.cx.mark_removed(id);
    }

    /// The body of a defined function.
    #[inline]
    pub fn body(&self, function: GlobalId) -> Option<&Body> {
        self.bodies.get(function)?.as_deref()
    }

    /// The body of a defined function, for editing, with the context that edits need.
    pub fn body_mut(&mut self, function: GlobalId) -> Option<(&Context, &mut Body)> {
        Some((&self.cx, self.bodies.entry(function).as_deref_mut()?))
    }

    /// A defined function.
    #[inline]
    pub fn func(&self, function: GlobalId) -> Option<Func<'_>> {
        Some(Func::new(&self.cx, self.body(function)?))
    }

    /// The defined function with this name.
    pub fn find_func(&self, name: impl AsRef<[u8]>) -> Option<Func<'_>> {
        self.func(self.cx.find_global(name)?)
    }

    /// The defined functions, in order.
    pub fn funcs(&self) -> impl DoubleEndedIterator<Item = Func<'_>> + Clone {
        self.bodies.values().iter().flatten().map(|body| Func::new(&self.cx, body))
    }

    /// Whether any function may find an object at null in the default address space. Null may then be
    /// an address wherever it comes up, as it may be passed to that function.
    pub fn null_may_be_valid(&self) -> bool {
        let has_it =
            |(id, _)| self.cx.function_attrs(id, AttrPosition::Function).has(Attr::NullPointerIsValid);
        self.cx.globals().any(has_it)
    }

    /// Works on every defined function, on all threads. Other globals get `None`.
    pub fn map_funcs<'a, R: Send>(
        &'a self,
        work: impl Fn(Func<'a>) -> R + Sync,
    ) -> Table<GlobalId, Option<R>> {
        let mut results: Vec<Option<R>> = (0..self.cx.global_capacity()).map(|_| None).collect();
        let slots = self.bodies.values().iter().zip(&mut results);
        let mut jobs: Vec<_> = slots.filter_map(|(body, slot)| Some((body.as_deref()?, slot))).collect();
        parallel::map_heaviest_first(
            &mut jobs,
            |(body, _)| body.inst_capacity(),
            |(body, slot)| **slot = Some(work(Func::new(&self.cx, body))),
        );
        results.into()
    }

    /// Edits every body, on all threads. The results are in the order of [`Module::funcs`].
    pub fn map_bodies_mut<R: Send>(&mut self, work: impl Fn(&Context, &mut Body) -> R + Sync) -> Vec<R> {
        self.cx.pack();
        let mut bodies: Vec<_> = self.bodies.values_mut().iter_mut().flatten().collect();
        parallel::map_heaviest_first(&mut bodies, |body| body.inst_capacity(), |body| work(&self.cx, body))
    }

    /// Edits some bodies, each with an input of its own, on all threads. The results are in the order of `jobs`.
    ///
    /// # Panics
    /// If a function has no body, or is named twice.
    pub fn map_some_bodies_mut<T: Sync, R: Send>(
        &mut self,
        jobs: &[(GlobalId, T)],
        work: impl Fn(&Context, &mut Body, &T) -> R + Sync,
    ) -> Vec<R> {
        let mut take = |function| self.bodies[function].take().expect("each job has a body of its own");
        let mut taken: Vec<_> = jobs.iter().map(|(function, input)| (take(*function), input)).collect();
        let results = parallel::map_heaviest_first(
            &mut taken,
            |(body, _)| body.inst_capacity(),
            |(body, input)| work(&self.cx, body, input),
        );
        for (body, _) in taken {
            let function = body.function();
            self.bodies[function] = Some(body);
        }
        results
    }

    /// Frees the use lists of all bodies.
    pub fn drop_use_lists(&mut self) {
        self.bodies.values_mut().iter_mut().flatten().for_each(|body| body.drop_use_lists());
    }

    /// Runs a function pass on every body that may be optimized, on all threads. What the runs
    /// report joins `report` in the order of the functions.
    pub fn run_on_bodies(
        &mut self,
        report: &mut Report,
        pass: impl Fn(&Context, &mut Body, &mut Report) + Sync,
    ) {
        let reports = self.map_bodies_mut(|cx, body| {
            let mut own = report.fork();
            if cx.may_optimize(body.function()) {
                pass(cx, body, &mut own);
                body.drop_use_lists();
            }
            own
        });
        reports.into_iter().for_each(|own| report.absorb(own));
    }
}

impl Context {
    /// Whether passes may change a function's body: it is neither `optnone` nor `naked`.
    pub fn may_optimize(&self, function: GlobalId) -> bool {
        let attrs = self.function_attrs(function, AttrPosition::Function);
        !attrs.has(Attr::OptNone) && !attrs.has(Attr::Naked)
    }

    /// Whether facts may be drawn from a function's body: it is the one that runs, and means what it says.
    pub fn is_analysable(&self, function: GlobalId) -> bool {
        self.function(function).is_some()
            && self.has_exact_definition(function)
            && self.may_optimize(function)
            && !self.function_attrs(function, AttrPosition::Function).has(Attr::PresplitCoroutine)
    }
}

impl std::fmt::Debug for Module {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Module").field("globals", &self.cx.globals().count()).finish_non_exhaustive()
    }
}
